shade_fixture = declare_dependency(
  link_with: static_library('shade-fixture', 'fixture.c', dependencies: test_support),
  dependencies: [test_support, core],
)

foreach name : ['light', 'maps', 'water']
  test('shade-' + name, executable(name, name + '.c', dependencies: shade_fixture),
    env: test_env, depends: module, protocol: 'tap', suite: 'shade', timeout: 300)
endforeach

test('shade-controls',
  executable('controls', 'controls.c', condition_sources,
    include_directories: '../../operations/gimp', dependencies: test_support),
  env: test_env, depends: module, protocol: 'tap', suite: 'shade', timeout: 300)

foreach name : ['gdaldem', 'manual']
  test('shade-' + name, find_program(name + '.sh'),
    env: test_env, depends: module, protocol: 'tap', suite: 'shade', timeout: 300)
endforeach

if host_machine.system() == 'linux'
  benchmark('shade', executable('bench', 'bench.c', 'whitebox.c', dependencies: test_support),
    args: ['size', '1025', 'size', '2049', 'size', '4097', 'size', '8193', 'maps', '2048', 'peer', '2048'],
    env: test_env, depends: module, timeout: 0, verbose: true)
endif
