test('gabor', executable('gabor', 'gabor.c', dependencies: test_support),
  env: test_env, depends: module, protocol: 'tap', suite: 'noise', timeout: 120)

benchmark('gabor', executable('gabor-bench', 'bench.c', dependencies: bench_support),
  env: test_env, depends: module, timeout: 0, verbose: true)
