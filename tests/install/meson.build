if host_machine.system() == 'linux'
  # It builds a clone, so it starts first.
  if gimp2.found() or gimp3.found()
    test('install', find_program('install.sh'), args: property_reference,
      protocol: 'tap', suite: 'install', priority: 10, timeout: 900)
  endif
  foreach name : ['detection', 'require', 'setup']
    test('install-' + name, find_program(name + '.sh'), protocol: 'tap',
      suite: 'install', timeout: 120)
  endforeach
endif
