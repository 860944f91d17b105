#include "afterlife.h"

namespace mote::detail {
namespace {

void bringToRest(const ChannelTable& channels, std::size_t i) {
    vectorsAt(channels, VelocityX).set(i, glm::vec3(0));
    if (channels.has(DriftX)) vectorsAt(channels, DriftX).set(i, glm::vec3(0));
}

}  // namespace

Afterlife::Afterlife(BlockContext& context, Numbers dt)
    : context_(context),
      dt_(dt),
      diedAt_(context.channels[context.program->diedAtChannel.value()]),
      places_(context.scratch.takeVectors()),
      ages_(context.scratch.take()) {
    fill(context, places_, vectorsAt(context.channels, PositionX));
    fill(context, ages_, context.channels[Age]);
}

void Afterlife::holdGhosts() const {
    const ChannelTable& channels = context_.channels;
    for (std::size_t i = 0; i < context_.count; i++) {
        if (diedAt_[i] == 0) continue;
        vectorsAt(channels, PositionX).set(i, places_[i]);
        channels[Age][i] = ages_[i] + dt_[i];
        bringToRest(channels, i);
        context_.dead[i / 64] &= ~(std::uint64_t{1} << i % 64);
    }
    std::erase_if(*context_.contacts, [this](const Contact& contact) { return diedAt_[contact.index] > 0; });
}

void Afterlife::finish() const {
    const EmitterProgram& program = *context_.program;
    const ChannelTable& channels = context_.channels;
    float* ages = channels[Age];
    for (std::size_t word = 0; word * 64 < context_.count; word++) {
        forEachBit(std::exchange(context_.dead[word], 0), word * 64, [&](std::size_t i) {
            diedAt_[i] = std::max(ages[i], shortestLifetime);
            ages[i] += context_.sweep.timeLeft[i];
            bringToRest(channels, i);
            if (program.parentChannels) channels[*program.parentChannels + ParentLink][i] = 0;
        });
    }
    for (std::size_t i = 0; i < context_.count; i++) {
        if (diedAt_[i] > 0 && ages[i] * expiryShare >= diedAt_[i] + program.afterlife())
            context_.dead[i / 64] |= std::uint64_t{1} << i % 64;
    }
}

}  // namespace mote::detail
