# The core needs no GEGL, so it also builds and is tested on its own.

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma'],
  }
endif

if get_option('instruction-sets').length() > 0
  selected = {}
  foreach name : get_option('instruction-sets')
    selected += {name: instruction_sets[name]}
  endforeach
  instruction_sets = selected
endif

# Compiled once per instruction set.
cpu_sources = files(
  'core/cpu/batch-cells.c',
  'core/cpu/batch-fractal.c',
  'core/cpu/batch-splat.c',
  'core/cpu/batch.c',
  'core/cpu/blocks.c',
  'core/cpu/candidates.c',
  'core/cpu/cull.c',
  'core/cpu/erosion-step.c',
  'core/cpu/erosion.c',
  'core/cpu/evaluator.c',
  'core/cpu/gabor-batch.c',
  'core/cpu/gabor.c',
  'core/cpu/grid-cells.c',
  'core/cpu/grid-splat.c',
  'core/cpu/lattice-table.c',
  'core/cpu/material-patterns.c',
  'core/cpu/material.c',
  'core/cpu/patch.c',
  'core/cpu/planes.c',
  'core/cpu/polygons.c',
  'core/cpu/sample-basis.c',
  'core/cpu/sample-cells.c',
  'core/cpu/separable.c',
  'core/cpu/shading.c',
  'core/cpu/small-cells.c',
  'core/cpu/sphere-evaluator.c',
  'core/cpu/sphere-gabor.c',
  'core/cpu/sphere-grid.c',
  'core/cpu/sphere-shading.c',
  'core/cpu/table.c',
  'core/cpu/terrain-block.c',
  'core/cpu/terrain-maps.c',
  'core/cpu/terrain-neighborhood.c',
)

core_sources = files(
  'core/generator/bases.c',
  'core/generator/lattice.c',
  'core/generator/motion.c',
  'core/generator/normalization.c',
  'core/generator/octaves.c',
  'core/generator/plan.c',
  'core/generator/ramps.c',
  'core/generator/resolve.c',
  'core/generator/shading-plan.c',
  'core/generator/sphere.c',
  'core/generator/unit-cell.c',
  'core/heightfield/channels.c',
  'core/heightfield/coast.c',
  'core/heightfield/dequantize.c',
  'core/heightfield/erosion-evolve.c',
  'core/heightfield/erosion-init.c',
  'core/heightfield/erosion-input.c',
  'core/heightfield/erosion-landforms.c',
  'core/heightfield/erosion-model.c',
  'core/heightfield/erosion-output.c',
  'core/heightfield/erosion-rivers.c',
  'core/heightfield/erosion-simulation.c',
  'core/heightfield/erosion.c',
  'core/heightfield/flow.c',
  'core/heightfield/horizon.c',
  'core/heightfield/lakes.c',
  'core/heightfield/mesh.c',
  'core/heightfield/perspective.c',
  'core/heightfield/preprocess.c',
  'core/heightfield/rainfall.c',
  'core/heightfield/scene.c',
  'core/heightfield/style.c',
  'core/heightfield/terrain.c',
  'core/heightfield/void-fill.c',
  'core/heightfield/water.c',
  'core/image/plane.c',
  'core/image/pyramid.c',
  'core/material/blur.c',
  'core/material/compiler.c',
  'core/material/graph.c',
  'core/material/material.c',
  'core/material/presets-ground.c',
  'core/material/presets-metal.c',
  'core/material/presets-organic.c',
  'core/material/presets-stone.c',
  'core/material/surface.c',
)

# These need GEGL or GIO, and are compiled into the module.
module_sources = files(
  'io/atomic-file.c',
  'io/bytes.c',
  'io/elevation.c',
  'io/glb-file.c',
  'io/glb-texture.c',
  'io/npy-file.c',
  'io/palette.c',
  'io/raster.c',
  'io/raw-file.c',
  'io/truncation.c',
  'io/vox-file.c',
  'opencl/device.c',
  'opencl/pipeline.c',
  'opencl/programs.c',
  'opencl/scheduler.c',
  'opencl/slots.c',
  'operation/color-names.c',
  'operation/color-stops.c',
  'operation/dispatch.c',
  'operation/filter.c',
  'operation/footprint.c',
  'operation/formats.c',
  'operation/generator-plan.c',
  'operation/generator-properties.c',
  'operation/generator.c',
  'operation/height-file.c',
  'operation/height-format.c',
  'operation/host.c',
  'operation/input-file.c',
  'operation/loader.c',
  'operation/operation.c',
  'operation/parallel.c',
  'operation/property-spec.c',
  'operation/property.c',
  'operation/saver.c',
  'operation/shared-properties.c',
  'operation/source.c',
  'operation/statistics-cache.c',
  'operation/tiles.c',
  'operation/voxel-noise.c',
)

# GCC otherwise copies structures of vectors through memory, and leaves long
# chains of arithmetic in source order.
tuning = []
if cc.get_id() == 'gcc'
  tuning = ['--param=sra-max-scalarization-size-Ospeed=2048',
            '-fschedule-insns', '-fsched-pressure']
endif

cpu_backends = []
backend_macros = []
foreach name, flags : instruction_sets
  backend_macros += '-DSHARPE_HAS_' + name.to_upper()
  cpu_backends += static_library(name, cpu_sources,
    c_args: flags + tuning + '-DSHARPE_ISA="@0@"'.format(name),
    gnu_symbol_visibility: 'hidden',
  )
endforeach

core = declare_dependency(
  link_with: static_library('core',
    core_sources, 'core/cpu/backend.c',
    c_args: backend_macros,
    link_with: cpu_backends,
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: common_include,
  dependencies: libm,
)
