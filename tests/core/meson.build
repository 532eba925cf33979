test('core',
  executable('core', 'core.c', '../support/references.c',
    include_directories: '../support', dependencies: core),
  env: {'SHARPE_TEST_DATA': meson.current_source_dir() / '..'},
  protocol: 'tap', suite: 'core', timeout: 120)
