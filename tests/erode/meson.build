erode_fixture = declare_dependency(
  link_with: static_library('erode-fixture', 'fixture.c', 'morphometry.c',
    dependencies: [test_support, core]),
  include_directories: '.',
  dependencies: [test_support, core],
)

foreach name : ['filter', 'flow', 'realism', 'topology']
  test('erode-' + name, executable(name, name + '.c', dependencies: erode_fixture),
    env: test_env, depends: module, protocol: 'tap', suite: 'erode', timeout: 600)
endforeach

if host_machine.system() == 'linux'
  test('erode-manual', find_program('manual.sh'),
    env: test_env, depends: module, protocol: 'tap', suite: 'erode', timeout: 300)

  benchmark('erode',
    executable('bench', 'bench.c', '../shade/whitebox.c', dependencies: erode_fixture),
    args: ['size', '256', 'size', '1024', 'peer', '2048', 'size', '4097', 'size', '8193',
           'mesh', '1024', 'mesh', '4097'],
    env: test_env, depends: module, timeout: 0, verbose: true)
endif
