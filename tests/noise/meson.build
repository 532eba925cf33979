oracle = static_library('oracle', 'oracle.c', dependencies: gegl)

foreach name : [
  'animation',
  'cells',
  'color-stops',
  'graphs',
  'maps',
  'mathematics',
  'paths',
  'randomness',
  'ranges',
  'roi-invariance',
  'search',
  'sizes',
  'terrain',
  'textures',
]
  test(name,
    executable(name, name + '.c', dependencies: test_support, link_with: oracle),
    env: test_env, depends: module, protocol: 'tap', suite: 'noise',
    timeout: 300)
endforeach

test('noise-command', find_program('command.sh'),
  env: test_env, depends: module, protocol: 'tap', suite: 'noise',
  timeout: 300)
