test('mesh-save',
  executable('mesh-save', 'mesh-save.c',
    link_with: export_fixture, dependencies: [test_support, gio]),
  env: export_env, depends: module, protocol: 'tap', suite: 'mesh', timeout: 120)

if host_machine.system() == 'linux'
  test('mesh-validator', find_program('validator.sh'),
    env: export_env, depends: module, protocol: 'tap', suite: 'mesh', timeout: 300)
endif
