#pragma once

#include <mote/particle_renderer.h>

#include "json.h"
#include "playback.h"

namespace mote::cli {

using CameraPath = std::function<View(int frame)>;

/// To three places. Null if there are none.
Json median(std::vector<double> values);

/// Plays and draws more frames, and gives the GPU's own times for them. The renderer must measure them.
Json benchOnGpu(Playback& playback, World& world, ParticleRenderer& renderer, const BenchOptions& options,
                const CameraPath& path);

}  // namespace mote::cli
