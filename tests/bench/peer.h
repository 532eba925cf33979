/* FastNoise2, loaded from the library that FASTNOISE2_LIB names.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

typedef struct Peer Peer;

/* The nearest equivalent of one of our nodes, on the instruction set that we
 * use. nullptr without the library. */
Peer *peer_new (GeglNode *node, gboolean in_3d, int width, int height);

/* Spreads strips over GEGL's threads. Each iteration renders another area. */
void peer_render (Peer *peer, int threads, int iteration);

void peer_free (Peer *peer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Peer, peer_free)

/* Whether FastNoise2 has the node's noise itself, and not only a similar one.
 */
gboolean peer_has_noise (GeglNode *node);
