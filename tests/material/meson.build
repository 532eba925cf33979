programs = {
  'material': executable('material', 'material.c',
    dependencies: [core, test_support]),
  'material-controls': executable('controls', 'controls.c', condition_sources,
    include_directories: '../../operations/gimp', dependencies: test_support),
  'material-pinned': executable('pinned', 'pinned.c',
    dependencies: test_support),
}

foreach name, program : programs
  test(name, program,
    env: test_env, depends: module, protocol: 'tap', suite: 'material',
    timeout: 300)
endforeach

benchmark('material',
  executable('bench', 'benchmark.c', dependencies: bench_support),
  env: test_env, depends: module, timeout: 0, verbose: true)
