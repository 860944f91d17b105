#pragma once

#include "gl_program.h"

/// The files of shaders/.
namespace mote::detail::shaders {

inline constexpr gl::Source base{
    "gpu_base.glsl",
#include "gpu_base.glsl.inc"
};
inline constexpr gl::Source group{
    "gpu_group.glsl",
#include "gpu_group.glsl.inc"
};
inline constexpr gl::Source scan{
    "gpu_scan.glsl",
#include "gpu_scan.glsl.inc"
};
inline constexpr gl::Source row{
    "gpu_row.glsl",
#include "gpu_row.glsl.inc"
};
inline constexpr gl::Source compact{
    "gpu_compact.glsl",
#include "gpu_compact.glsl.inc"
};
inline constexpr gl::Source wide{
    "gpu_wide.glsl",
#include "gpu_wide.glsl.inc"
};
inline constexpr gl::Source admit{
    "gpu_admit.glsl",
#include "gpu_admit.glsl.inc"
};
inline constexpr gl::Source edit{
    "gpu_edit.glsl",
#include "gpu_edit.glsl.inc"
};
inline constexpr gl::Source follow{
    "gpu_follow.glsl",
#include "gpu_follow.glsl.inc"
};
inline constexpr gl::Source events{
    "gpu_events.glsl",
#include "gpu_events.glsl.inc"
};
inline constexpr gl::Source math{
    "gpu_math.glsl",
#include "gpu_math.glsl.inc"
};
inline constexpr gl::Source particle{
    "gpu_particle.glsl",
#include "gpu_particle.glsl.inc"
};
inline constexpr gl::Source hooks{
    "gpu_hooks.glsl",
#include "gpu_hooks.glsl.inc"
};
inline constexpr gl::Source birth{
    "gpu_birth.glsl",
#include "gpu_birth.glsl.inc"
};
inline constexpr gl::Source tick{
    "gpu_tick.glsl",
#include "gpu_tick.glsl.inc"
};
inline constexpr gl::Source schedule{
    "gpu_schedule.glsl",
#include "gpu_schedule.glsl.inc"
};
inline constexpr gl::Source plan{
    "gpu_plan.glsl",
#include "gpu_plan.glsl.inc"
};
inline constexpr gl::Source order{
    "gpu_order.glsl",
#include "gpu_order.glsl.inc"
};
inline constexpr gl::Source place{
    "gpu_place.glsl",
#include "gpu_place.glsl.inc"
};
inline constexpr gl::Source tiles{
    "gpu_tiles.glsl",
#include "gpu_tiles.glsl.inc"
};
inline constexpr gl::Source sort{
    "gpu_sort.glsl",
#include "gpu_sort.glsl.inc"
};
inline constexpr gl::Source local{
    "gpu_local.glsl",
#include "gpu_local.glsl.inc"
};
inline constexpr gl::Source cut{
    "gpu_cut.glsl",
#include "gpu_cut.glsl.inc"
};
inline constexpr gl::Source appearance{
    "gpu_appearance.glsl",
#include "gpu_appearance.glsl.inc"
};
inline constexpr gl::Source billboards{
    "gpu_billboards.glsl",
#include "gpu_billboards.glsl.inc"
};
inline constexpr gl::Source looks{
    "gpu_looks.glsl",
#include "gpu_looks.glsl.inc"
};
inline constexpr gl::Source trailVertices{
    "gpu_trail_vertices.glsl",
#include "gpu_trail_vertices.glsl.inc"
};
inline constexpr gl::Source measure{
    "gpu_measure.glsl",
#include "gpu_measure.glsl.inc"
};
inline constexpr gl::Source lights{
    "gpu_lights.glsl",
#include "gpu_lights.glsl.inc"
};
inline constexpr gl::Source trails{
    "gpu_trails.glsl",
#include "gpu_trails.glsl.inc"
};

}  // namespace mote::detail::shaders
