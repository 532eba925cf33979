# Once babl 0.1.98 has cached some of these conversions, every later start
# spends 300 MB on timing tables. Keep them out of the user's cache, and ours.
export_env = test_env
export_env.set('XDG_CACHE_HOME', meson.current_build_dir())
export_env.set('BABL_INHIBIT_CACHE', '1')

export_fixture = static_library('export-fixture', 'fixture.c',
  dependencies: [test_support, gio])

foreach name : ['r16-save', 'vox-save', 'voxel-height']
  test(name,
    executable(name, name + '.c',
      link_with: export_fixture, dependencies: [test_support, gio]),
    env: export_env, depends: module, protocol: 'tap', suite: 'export',
    timeout: 120)
endforeach

if host_machine.system() == 'linux'
  foreach name : ['command', 'recipes']
    test(name, find_program(name + '.sh'),
      env: export_env, depends: module, protocol: 'tap', suite: 'export-command',
      timeout: 300)
  endforeach
endif
