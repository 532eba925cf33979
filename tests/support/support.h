/* All that a test of the noise operations needs.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <math.h>

#include "harness.h"
#include "image.h"
#include "operation-specs.h"
#include "statistics.h"
