pictures = executable('pictures', 'pictures.c', dependencies: test_support)

test('pictures', pictures,
  env: test_env, depends: module, protocol: 'tap', suite: 'pictures',
  timeout: 120)
run_target('add-pictures', command: [pictures, '--add'],
  env: test_env, depends: module)

test('pinned-properties', find_program('properties.sh'),
  args: executable('list-properties', 'list-properties.c', dependencies: gegl),
  env: test_env, depends: module, protocol: 'tap', suite: 'pictures')
