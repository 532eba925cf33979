test('dialogs',
  executable('dialogs', 'dialogs.c', plug_in_sources, condition_sources,
    include_directories: '../../operations/gimp', dependencies: test_support),
  env: test_env, depends: module, protocol: 'tap', suite: 'gimp', timeout: 120)

gimps = []
if gimp2.found()
  gimps += [['2.10', gimp2_plug_in]]
endif
if gimp3.found()
  gimps += [['3.' + gimp3.version().split('.')[1], gimp3_plug_in]]
endif

foreach gimp : gimps
  console = find_program('gimp-console-' + gimp[0], required: false)
  if console.found() and host_machine.system() == 'linux'
    test('gimp-' + gimp[0], find_program('batch.sh'),
      args: [console.full_path(), gimp[1]],
      env: test_env, depends: module, protocol: 'tap', suite: 'gimp',
      timeout: 600, priority: 1)
  endif
endforeach
