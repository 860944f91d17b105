#pragma once

#include <mote/particle_renderer.h>

#include "json.h"
#include "playback.h"

namespace mote::cli {

using CameraPath = std::function<View(int frame)>;

/// The median, to three decimal places. Null if `values` is empty.
Json median(std::vector<double> values);

/// Plays and draws more frames, and gives their median GPU times. The renderer must be measuring GPU time, and
/// `updateWorld` must leave the simulating to it.
Json benchOnGpu(const std::function<void()>& updateWorld, World& world, ParticleRenderer& renderer,
                const BenchOptions& options, const CameraPath& path);

}  // namespace mote::cli
