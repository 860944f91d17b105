#include <mote/particle_renderer.h>

#include <algorithm>

#include "gl_state_guard.h"
#include "painter.h"
#include "program.h"

namespace mote {

struct ParticleRenderer::Data {
    gl::Context context;
    std::optional<detail::Painter> painter;
    DrawList list;
};

ParticleRenderer::ParticleRenderer(RendererSettings settings) : settings_(std::move(settings)) { data(); }

ParticleRenderer::~ParticleRenderer() = default;

ParticleRenderer::Data& ParticleRenderer::data() {
    if (!data_) {
        auto made = std::make_unique<Data>();
        const gl::StateGuard guard(1);
        made->painter.emplace(made->context, settings_);
        data_ = std::move(made);
    }
    return *data_;
}

void ParticleRenderer::contextLost() {
    if (data_) data_->context.isLost = true;
    data_.reset();
}

void ParticleRenderer::preload(const Effect& effect) {
    detail::Painter& painter = data().painter.value();
    const gl::StateGuard guard(1);
    for (const detail::EmitterProgram& emitter : detail::EffectProgram::of(effect).emitters) painter.preload(emitter);
}

DrawStats ParticleRenderer::draw(const World& world, const View& view, const DrawOptions& options) {
    data().list.build(world, view);
    return draw(data().list, options);
}

DrawStats ParticleRenderer::draw(const DrawList& list, const DrawOptions& options) {
    const std::span<const Batch> batches = list.batches();
    const auto isWanted = [&options](const Batch& batch) {
        return batch.pass == Batch::Pass::Overlay ? options.overlay : options.world;
    };
    if (std::none_of(batches.begin(), batches.end(), isWanted)) return {};
    const bool hasMaterials = std::any_of(batches.begin(), batches.end(), [](const Batch& batch) {
        return batch.render != nullptr && batch.render->material;
    });
    detail::Painter& painter = data().painter.value();
    const gl::StateGuard guard(detail::FirstMaterialUnit + (hasMaterials ? detail::materialTextures : 0));
    const gl::OneDrawBuffer oneBuffer;
    return painter.paint(list, options);
}

}  // namespace mote
