/* GEGL's OpenCL device: its capabilities, and whether it has failed.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl-plugin.h>

/* Warns, the first time, and keeps all later renders off the device. */
void sharpe_disable_device (const char *step, const char *reason);

/* Returns whether status is CL_SUCCESS, and otherwise disables the device. */
bool sharpe_device_check (cl_int status, const char *step);

bool sharpe_device_has_failed (void);
bool sharpe_device_is_cpu (void);

/* Returns whether the driver is Mesa's Rusticl. */
bool sharpe_device_is_mesa (void);

/* Whether it can round divisions and square roots as a CPU does. */
bool sharpe_device_rounds_exactly (void);

/* These disable the device on failure, and then return nullptr or false. */
cl_command_queue sharpe_device_create_queue (void);
bool sharpe_device_flush (cl_command_queue queue);
