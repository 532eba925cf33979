/* Caches the measured statistics of noise distributions.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/generator/plan.h"

/* The cache is shared by all nodes, since scripts create a node for each chunk
 * or frame. A miss uses the calling thread's arena. */
SharpeNoiseStatistics
sharpe_get_statistics (const SharpeDistributionParams *distribution);
