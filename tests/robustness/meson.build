# Without these caches, the heap in use can be counted to the byte.
robustness_env = test_env
robustness_env.set('G_SLICE', 'always-malloc')
robustness_env.set('GLIBC_TUNABLES', 'glibc.malloc.tcache_count=0')

foreach name : ['extremes', 'lifetime', 'all-operations']
  test(name, executable(name, name + '.c', dependencies: test_support),
    env: robustness_env, depends: module, protocol: 'tap', suite: 'robustness',
    timeout: 200)
endforeach
