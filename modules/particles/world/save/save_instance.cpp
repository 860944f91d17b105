#include <mote/shapes.h>

#include "effect_limits.h"
#include "mesh_sampler.h"
#include "records.h"
#include "save_format.h"
#include "trails.h"

namespace mote::detail {
namespace {

bool isFiniteVector(glm::vec4 numbers) { return !glm::any(glm::isnan(numbers)) && !glm::any(glm::isinf(numbers)); }

}  // namespace

void SaveFormat::instance(Instance& instance, const WorldState& state) {
    stream_.choice(instance.life, Instance::Life::Finished);
    stream_.choice(instance.emission, Instance::Emission::AllStopped);
    stream_.choice(instance.start, Instance::Start::UnderWay);
    stream_.within(instance.ownTimeScale, 0, 100 * tickUnits);
    stream_.within(instance.playTime, 0, mostUnits);
    stream_.within(instance.rateScale, 0, 1e6F);
    stream_.within(instance.fadeLength, 0, 1e10F);
    stream_.within(instance.fadeLeft, -1e7F, 1e7F);
    stream_.within(instance.pausedAt, 0, 1);
    Color& tint = instance.tint;
    stream_(instance.hasUnscaledTime, instance.events.deaths, instance.events.collisions, instance.destroyWhenFinished,
            instance.watchesViewers, instance.tag, instance.mask, tint.r, tint.g, tint.b, tint.a);
    stream_.require(isFiniteVector({tint.r, tint.g, tint.b, tint.a}));
    track(instance.track);
    for (std::size_t i = 0; i < instance.parameters.size(); i++) {
        glm::vec4& value = instance.parameters[i];
        stream_(value);
        stream_.require(isFiniteVector(value));
        if (stream_.isReading()) value = clampToParameter(instance.effect.definition().parameters[i], value);
    }
    stream_.list(instance.uniforms, sizeof(glm::dvec4), [this](SetUniform& uniform) {
        stream_(uniform.name, uniform.numbers);
        if (!stream_.flag(uniform.texture != nullptr)) return;
        Asset<Image> own = uniform.texture ? *uniform.texture : Asset<Image>();
        texture(own);
        if (stream_.isReading()) uniform.texture = std::make_shared<Asset<Image>>(std::move(own));
    });
    if (stream_.isReading()) {
        state.applyTimeScale(instance);
        const Track saved = instance.track;
        instance.placeEmitters();
        instance.track = saved;
    }
    // After `reconfigure`, an instance may have these though its effect has no use for them.
    stream_.list(instance.visibility, 33, [this](GroupVisibility& group) {
        stream_.optional(group.reach, [this](Box& box) { stream_(box.min, box.max); });
        stream_.within(group.nextMeasure, 0, 2 * mostTicks);
        stream_(group.lastTested.min, group.lastTested.max);
    });
    stream_.require(!instance.watchesViewers || instance.visibility.size() == instance.program().groups.size());
    for (Emitter& each : instance.emitters) emitter(each, instance);
}

void SaveFormat::emitter(Emitter& emitter, const Instance& instance) {
    stream_(emitter.isAsleep, emitter.isDisplaced, emitter.hasEndlessByHand, emitter.nextId, emitter.ribbon,
            emitter.dropped);
    stream_.within(emitter.lag, 0, mostUnits);
    stream_.within(emitter.ticks, 0, mostTicks);
    stream_.within(emitter.owed, 0, limits::births);
    stream_(emitter.spawned, emitter.meanLife);
    for (float* fraction : {&emitter.lodFraction, &emitter.qualityFraction, &emitter.trailQuality})
        stream_.within(*fraction, 0, 1);
    stream_.within(emitter.lodThinner.carry, 0, 2);
    stream_.within(emitter.budgetThinner.carry, 0, 2);
    Frame& frame = emitter.frame;
    stream_(frame.pose, frame.turn, frame.stretch, frame.scale, emitter.previous);
    TrailBounds& bounds = emitter.trailBounds;
    stream_(bounds.newer.min, bounds.newer.max, bounds.older.min, bounds.older.max, bounds.seconds);
    stream_.optional(emitter.asked, [this](Backend& asked) { stream_.choice(asked, Backend::Gpu); });
    schedule(emitter.schedule, emitter);
    stream_.list(emitter.subInstances, 100, [&](SubEmitterInstance& own) { subInstance(own, emitter); });
    overrides(emitter);
    particles(emitter);

    // Linked emitters keep one clock, and one that is awake is less than a tick behind.
    const Emitter& first = instance.emitters[instance.program().groups[emitter.program->group].members.front()];
    stream_.require(&first == &emitter || first.program->index > emitter.program->index ||
                    (first.lag == emitter.lag && first.isAsleep == emitter.isAsleep));
    stream_.require(emitter.isAsleep || emitter.lag <= settings_.tickRate * tickUnits);
    stream_.require(emitter.program->isChild() ? !emitter.schedule.isRunning() : emitter.subInstances.empty());
    stream_.require(instance.isLive() || !emitter.isActive());
}

void SaveFormat::schedule(Schedule& schedule, const Emitter& emitter) {
    stream_(schedule.key_, schedule.running_);
    stream_.within(schedule.time_, -mostUnits, mostUnits);
    stream_.within(schedule.accumulator_, -mostUnits, mostUnits);
    stream_.within(schedule.gainPerTick_, 0, mostUnits);
    stream_.within(schedule.distanceAccumulator_, -1e15, 1e15);
    stream_.within(schedule.rate_, 0, 1e15F);
    const bool loops = emitter.program->definition->loop && std::isfinite(emitter.program->duration);
    stream_.require(!schedule.running_ || !loops ||
                    schedule.time_ <= toUnits(emitter.program->duration, emitter.tickRate) + tickUnits);
}

void SaveFormat::subInstance(SubEmitterInstance& own, const Emitter& emitter) {
    schedule(own.schedule, emitter);
    SpawnOrigin& origin = own.origin;
    stream_(own.family, own.nextIndex, own.isAttached, own.followsLocal, origin.from, origin.to, origin.velocity,
            origin.axis, origin.tint, origin.size, origin.turn, origin.parent, origin.link);
}

void SaveFormat::particles(Emitter& emitter) {
    Storage& storage = emitter.storage;
    const EmitterProgram& program = *emitter.program;
    std::uint64_t mask = storage.channels();
    auto ringLength = static_cast<std::uint32_t>(storage.trailPoints());
    stream_(mask);
    stream_.within(ringLength, static_cast<std::uint32_t>(firstRingLength(program)),
                   static_cast<std::uint32_t>(program.render.trailPoints));
    const ChannelMask possible = program.channels | maskOf(0, CustomW + 1) | maskOf(TextureIndex) |
                                 (program.frameChannel ? maskOf(*program.frameChannel) : 0);
    const ChannelMask needed =
        program.channels | (emitter.textureOverrides.textures.empty() ? 0 : maskOf(TextureIndex));
    stream_.require((mask & needed) == needed && (mask & ~possible) == 0);
    const std::size_t count =
        stream_.count(storage.size(), sizeof(float) * static_cast<std::size_t>(std::max(std::popcount(mask), 1)));
    stream_.require(count <= limits::particles && count <= emitter.spawned);
    // Pages and trails' rings are allocated for 32 particles at a time, and a ring at its full length.
    stream_.claim((count + 31) / 32,
                  32 * (4 * static_cast<std::size_t>(std::max(std::popcount(mask), 1)) + 16 * std::size_t{ringLength}));
    if (stream_.isReading()) {
        storage.reset(mask, ringLength);
        storage.append(count);
    }
    storage.forEachPage([&](const ChannelTable& page, std::size_t onPage, std::size_t) {
        for (unsigned channel = 0; channel < maxChannels; channel++) {
            if (storage.has(channel)) stream_.bytes(page[channel], onPage * sizeof(float));
        }
    });
    // These channels are used as indices.
    const auto requireUpTo = [&](unsigned channel, std::size_t last) {
        for (std::size_t slot = 0; storage.has(channel) && slot < count; slot++)
            stream_.require(storage.at(channel, slot) >= 0 && storage.at(channel, slot) <= static_cast<float>(last));
    };
    if (stream_.isReading()) {
        for (std::size_t slot = 0; slot < count; slot++)
            stream_.require(storage.at(Age, slot) >= -1 && storage.at(Lifetime, slot) > 0);
        requireUpTo(TextureIndex, emitter.textureOverrides.textures.size());
        requireUpTo(Ribbon, INT32_MAX);
        if (program.parentChannels) requireUpTo(*program.parentChannels + ParentLink, program.links.size());
    }
    if (ringLength > 0) trails(storage);
}

void SaveFormat::trails(Storage& storage) {
    if (stream_.flag(storage.wantsLongerRings())) storage.askForLongerRings();
    for (std::size_t slot = 0; slot < storage.size(); slot++) {
        const TrailHistory trail = storage.trail(slot);
        const std::size_t points = stream_.count(trail.size(), sizeof(TrailPlace));
        stream_.require(points <= storage.trailPoints());
        for (std::size_t back = points; back-- > 0;) {
            TrailPlace point = stream_.isReading() ? TrailPlace{} : trail[back];
            stream_(point.x, point.y, point.z, point.age);
            if (stream_.isReading()) trail.add(point);
        }
    }
}

void SaveFormat::overrides(Emitter& emitter) {
    TextureOverrides& own = emitter.textureOverrides;
    stream_.list(own.textures, 6, [this](std::shared_ptr<const TextureOverride>& shared) {
        TextureOverride each = shared ? *shared : TextureOverride{};
        texture(each);
        stream_.optional(each.layout, [this](FrameLayout& layout) {
            stream_.optional(layout.grid, std::ref(stream_));
            stream_.plainList(layout.rects);
            const Frames frames{.grid = layout.grid, .rects = layout.rects};
            Diagnostics mistakes;
            checkFields(&frames, typeOf<Frames>(), {.diagnostics = &mistakes});
            stream_.require(mistakes.empty());
        });
        if (stream_.isReading()) shared = std::make_shared<TextureOverride>(std::move(each));
    });
    auto current = static_cast<std::uint32_t>(own.current);
    stream_.within(current, 0, static_cast<std::uint32_t>(own.textures.size()));
    own.current = current;

    if (!stream_.flag(emitter.mesh != nullptr)) return;
    std::vector<glm::vec3> positions = emitter.mesh ? emitter.mesh->positions() : std::vector<glm::vec3>();
    std::vector<std::uint32_t> indices = emitter.mesh ? emitter.mesh->indices() : std::vector<std::uint32_t>();
    stream_.plainList(positions);
    stream_.plainList(indices);
    stream_.claim(positions.size() + indices.size(), 16);
    if (!stream_.isReading()) return;
    emitter.mesh = std::make_shared<MeshSampler>();
    stream_.require(emitter.mesh->assign(positions, indices, emitter.program->definition->shape.from == From::Edge));
}

void SaveFormat::texture(Asset<Image>& texture) {
    constexpr int longestSide = 1 << 15;
    stream_(texture.path);
    if (!stream_.flag(texture.data != nullptr)) return;
    glm::ivec2 size = texture.data ? glm::ivec2(texture.data->width(), texture.data->height()) : glm::ivec2(0);
    stream_.within(size.x, 0, longestSide);
    stream_.within(size.y, 0, longestSide);
    const std::size_t bytes =
        sizeof(Image::Pixel) * static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    stream_.require(bytes <= stream_.unread());
    Image image = stream_.isReading() ? Image(size.x, size.y) : *texture.data;
    stream_.bytes(image.data(), bytes);
    if (stream_.isReading()) texture.data = std::make_shared<const Image>(std::move(image));
}

}  // namespace mote::detail
