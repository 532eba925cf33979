# Declared on every system, so that the linter has its compile command.
hold_module = executable('hold-module', 'hold-module.c', dependencies: gegl)

if host_machine.system() == 'windows'
  bash = find_program('bash')
  test('imports', bash, args: [files('imports.sh'), meson.project_build_root() / 'operations'],
    depends: module, protocol: 'tap', suite: 'windows')

  # It installs for the current user, so it runs only in a Wine prefix.
  if meson.is_cross_build()
    test('packages', bash,
      args: [files('packages.sh'), meson.project_build_root(),
             pictures, property_reference, hold_module],
      depends: module, protocol: 'tap', suite: 'windows', priority: 10, timeout: 300)
  endif
endif
