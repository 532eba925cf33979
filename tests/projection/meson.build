test('projections',
  executable('projections', 'projections.c', dependencies: test_support),
  env: test_env, depends: module, protocol: 'tap', suite: 'projection',
  timeout: 300)

benchmark('sphere', executable('sphere', 'benchmark.c', dependencies: bench_support),
  env: test_env, depends: module, timeout: 0, verbose: true)

if host_machine.system() == 'linux'
  test('planet-recipes', find_program('recipes.sh'),
    env: export_env, depends: module, protocol: 'tap', suite: 'docs', timeout: 300)
endif
