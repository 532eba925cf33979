/* Writes a terrain mesh as binary glTF 2.0.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "glb-file.h"

#include <math.h>

#include "atomic-file.h"
#include "error.h"

static_assert (G_BYTE_ORDER == G_LITTLE_ENDIAN,
               "arrays are written as they are");

/* The enumerants of the glTF specification. */
enum
{
  GLTF_UNSIGNED_INT = 5125,
  GLTF_FLOAT = 5126,
  GLTF_LINEAR = 9729,
  GLTF_LINEAR_MIPMAP_LINEAR = 9987,
  GLTF_CLAMP_TO_EDGE = 33071,
  GLTF_ARRAY_BUFFER = 34962,
  GLTF_ELEMENT_ARRAY_BUFFER = 34963,
  GLB_MAGIC = 0x46546c67,
  GLB_JSON_CHUNK = 0x4e4f534a,
  GLB_BINARY_CHUNK = 0x004e4942
};

typedef struct
{
  float position[3];
  float normal[3];
  float uv[2];
} Vertex;

/* The sizes of the buffer views, in bytes, in the order of the file. */
typedef struct
{
  guint32 vertices;
  guint32 indices;
  guint32 texture;
} Layout;

/* Sets each normal to the mean of the adjacent triangles', weighted by area. */
static void
compute_normals (SharpeMesh mesh, Vertex *vertices)
{
  for (int32_t n = 0; n < 3 * mesh.triangle_count; n += 3)
    {
      const float *a = vertices[mesh.indices[n]].position;
      const float *b = vertices[mesh.indices[n + 1]].position;
      const float *c = vertices[mesh.indices[n + 2]].position;

      for (int axis = 0; axis < 3; axis++)
        {
          int u = (axis + 1) % 3;
          int v = (axis + 2) % 3;
          float cross = (double)(b[u] - a[u]) * (c[v] - a[v])
                        - (double)(b[v] - a[v]) * (c[u] - a[u]);

          for (int corner = 0; corner < 3; corner++)
            vertices[mesh.indices[n + corner]].normal[axis] += cross;
        }
    }
  for (int32_t n = 0; n < mesh.vertex_count; n++)
    {
      float *normal = vertices[n].normal;
      float length = sqrtf (normal[0] * normal[0] + normal[1] * normal[1]
                            + normal[2] * normal[2]);

      for (int axis = 0; axis < 3; axis++)
        normal[axis] /= length;
    }
}

/* Returns nullptr if memory is exhausted. */
static Vertex *
create_vertices (const SharpeTerrainModel *model)
{
  SharpeHeightGrid grid = model->grid;
  Vertex *vertices = g_try_new0 (Vertex, model->mesh.vertex_count);

  if (vertices == nullptr)
    return nullptr;
  for (int32_t n = 0; n < model->mesh.vertex_count; n++)
    {
      SharpeMeshVertex sample = model->mesh.vertices[n];
      double height = grid.heights[(gsize)sample.y * grid.width + sample.x];

      vertices[n] = (Vertex){
        .position = { sample.x - 0.5F * (grid.width - 1),
                      height * model->depth / G_MAXUINT16,
                      sample.y - 0.5F * (grid.height - 1) },
        .uv
        = { (sample.x + 0.5F) / grid.width, (sample.y + 0.5F) / grid.height },
      };
    }
  compute_normals (model->mesh, vertices);
  return vertices;
}

/* Appends the member name, which is the least or greatest of the positions on
 * each axis as select is fminf or fmaxf. */
static void
append_bound (GString *json, const char *name, float (*select) (float, float),
              const Vertex *vertices, int32_t count)
{
  g_string_append_printf (json, ",\"%s\":[", name);
  for (int axis = 0; axis < 3; axis++)
    {
      char text[G_ASCII_DTOSTR_BUF_SIZE];
      float bound = vertices[0].position[axis];

      for (int32_t n = 1; n < count; n++)
        bound = select (bound, vertices[n].position[axis]);
      g_string_append (json, g_ascii_dtostr (text, sizeof text, bound));
      g_string_append_c (json, axis < 2 ? ',' : ']');
    }
}

static void
append_accessors (GString *json, SharpeMesh mesh, const Vertex *vertices)
{
  static const struct
  {
    const char *type;
    int offset;
  } attributes[] = { { "VEC3", offsetof (Vertex, position) },
                     { "VEC3", offsetof (Vertex, normal) },
                     { "VEC2", offsetof (Vertex, uv) } };

  g_string_append (json, "\"accessors\":[");
  for (gsize n = 0; n < G_N_ELEMENTS (attributes); n++)
    {
      g_string_append_printf (
          json,
          "{\"bufferView\":0,\"byteOffset\":%d,\"type\":\"%s\","
          "\"componentType\":%d,\"count\":%d",
          attributes[n].offset, attributes[n].type, GLTF_FLOAT,
          mesh.vertex_count);
      if (n == 0)
        {
          append_bound (json, "min", fminf, vertices, mesh.vertex_count);
          append_bound (json, "max", fmaxf, vertices, mesh.vertex_count);
        }
      g_string_append (json, "},");
    }
  g_string_append_printf (json,
                          "{\"bufferView\":1,\"type\":\"SCALAR\","
                          "\"componentType\":%d,\"count\":%d}],",
                          GLTF_UNSIGNED_INT, 3 * mesh.triangle_count);
}

static void
append_material (GString *json, bool has_texture)
{
  g_string_append_printf (
      json,
      "\"materials\":[{\"name\":\"Terrain\","
      "\"pbrMetallicRoughness\":{%s,\"metallicFactor\":0}}],",
      has_texture ? "\"baseColorTexture\":{\"index\":0}"
                  : "\"baseColorFactor\":[0.5,0.5,0.5,1]");
  if (has_texture)
    g_string_append_printf (json,
                            "\"textures\":[{\"source\":0,\"sampler\":0}],"
                            "\"images\":[{\"name\":\"color\",\"bufferView\":2,"
                            "\"mimeType\":\"image/png\"}],"
                            "\"samplers\":[{\"magFilter\":%d,\"minFilter\":%d,"
                            "\"wrapS\":%d,\"wrapT\":%d}],",
                            GLTF_LINEAR, GLTF_LINEAR_MIPMAP_LINEAR,
                            GLTF_CLAMP_TO_EDGE, GLTF_CLAMP_TO_EDGE);
}

static void
append_buffers (GString *json, Layout layout)
{
  g_string_append_printf (
      json,
      "\"buffers\":[{\"byteLength\":%u}],\"bufferViews\":["
      "{\"buffer\":0,\"byteLength\":%u,\"byteStride\":%d,\"target\":%d},"
      "{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%u,\"target\":%d}",
      layout.vertices + layout.indices + layout.texture, layout.vertices,
      (int)sizeof (Vertex), GLTF_ARRAY_BUFFER, layout.vertices, layout.indices,
      GLTF_ELEMENT_ARRAY_BUFFER);
  if (layout.texture > 0)
    g_string_append_printf (
        json, ",{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%u}",
        layout.vertices + layout.indices, layout.texture);
  g_string_append_c (json, ']');
}

/* Returns the JSON chunk's data, padded to a multiple of 4 bytes. */
static GString *
create_json (SharpeMesh mesh, const Vertex *vertices, Layout layout)
{
  GString *json = g_string_new (
      "{\"asset\":{\"version\":\"2.0\",\"generator\":\"gegl-sharpe\"},"
      "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
      "\"nodes\":[{\"name\":\"Terrain\",\"mesh\":0}],"
      "\"meshes\":[{\"name\":\"Terrain\",\"primitives\":[{"
      "\"attributes\":{\"POSITION\":0,\"NORMAL\":1,\"TEXCOORD_0\":2},"
      "\"indices\":3,\"material\":0}]}],");

  append_accessors (json, mesh, vertices);
  append_material (json, layout.texture > 0);
  append_buffers (json, layout);
  g_string_append_c (json, '}');
  g_string_append_len (json, "   ", -json->len % 4);
  return json;
}

bool
sharpe_glb_write (const SharpeTerrainModel *model, const char *path,
                  GError **error)
{
  SharpeMesh mesh = model->mesh;
  g_autofree Vertex *vertices = create_vertices (model);

  if (vertices == nullptr)
    return sharpe_fail_out_of_memory (error);

  /* The limits of mesh.h keep the file under 2 GB. */
  Layout layout = { mesh.vertex_count * sizeof (Vertex),
                    3 * sizeof (int32_t) * mesh.triangle_count,
                    model->texture ? g_bytes_get_size (model->texture) : 0 };
  g_autoptr (GString) json = create_json (mesh, vertices, layout);
  guint32 padding = -layout.texture % 4;
  const guint32 binary_header[]
      = { layout.vertices + layout.indices + layout.texture + padding,
          GLB_BINARY_CHUNK };
  const guint32 header[]
      = { GLB_MAGIC, 2, 7 * sizeof (guint32) + json->len + binary_header[0],
          json->len, GLB_JSON_CHUNK };
  SharpeAtomicFile *file = sharpe_atomic_file_open (path, error);

  if (file == nullptr)
    return false;
  sharpe_atomic_file_write (file, header, sizeof header);
  sharpe_atomic_file_write (file, json->str, json->len);
  sharpe_atomic_file_write (file, binary_header, sizeof binary_header);
  sharpe_atomic_file_write (file, vertices, layout.vertices);
  sharpe_atomic_file_write (file, mesh.indices, layout.indices);
  if (model->texture != nullptr)
    sharpe_atomic_file_write (file, g_bytes_get_data (model->texture, nullptr),
                              layout.texture);
  sharpe_atomic_file_write (file, "\0\0", padding);
  return sharpe_atomic_file_close (file, error);
}
