# Built here only so that the warnings and the linter see it.
executable('sample-heights', '../../examples/sample-heights.c',
  dependencies: gegl)

# export_env keeps these commands' conversions out of the user's babl cache.
if host_machine.system() == 'linux'
  test('pipelines', find_program('pipelines.sh'),
    args: executable('photos-thumbnail', 'photos-thumbnail.c', dependencies: gio),
    env: export_env, depends: module, protocol: 'tap', suite: 'docs', timeout: 120)
  test('manual-recipes', find_program('recipes.sh'),
    env: export_env, depends: module, protocol: 'tap', suite: 'docs', timeout: 300)
endif

test('links', find_program('links.sh'), protocol: 'tap', suite: 'docs')

properties_script = find_program('properties.sh')
property_reference = executable('property-reference', 'property-reference.c',
  dependencies: gegl)
test('property-reference', properties_script, args: property_reference,
  env: test_env, depends: module, protocol: 'tap', suite: 'docs')
update_env = test_env
run_target('update-properties',
  command: [properties_script, property_reference, '--update'],
  env: update_env, depends: module)

gallery_script = find_program('gallery.sh')
test('gallery', gallery_script,
  env: export_env, depends: module, protocol: 'tap', suite: 'docs', timeout: 120)
run_target('update-gallery', command: [gallery_script, '--update'],
  env: update_env, depends: module)

run_target('update-saved-graph',
  command: [find_program('gegl', required: false, disabler: true),
            files('all-five.xml'), '-o', meson.current_source_dir() / 'all-five.png'],
  env: update_env, depends: module)
