test_support = declare_dependency(
  link_with: static_library('test-support',
    'harness.c',
    'image.c',
    'operation-specs.c',
    'references.c',
    'statistics.c',
    dependencies: [core, gegl],
  ),
  include_directories: ['.', common_include],
  dependencies: [gegl, libm],
)
