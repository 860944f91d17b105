#include "trail_tracer.h"

#include <algorithm>
#include <tuple>

#include "look_maker.h"

namespace mote::detail {
namespace {

/// More places than one particle's trail can have.
constexpr std::size_t sparePlaces = 2048;

const TrailDef& trailOf(const Emitter& emitter) { return emitter.program->definition->trail.value(); }

/// The most that the entry's trails can be wide, unless they take their particles' sizes.
std::optional<float> widthOf(const ViewedRow& row) {
    const std::optional<Sampler>& width = row.emitter->program->render.trailWidth;
    if (!width) return std::nullopt;
    return sampleMax(*width, row.instance->samples(*row.emitter)) * row.at.frame.scale;
}

/// Asks for the newest points of a ring, which lie before its head.
void prefetchRing(const TrailHistory& trail) {
    constexpr std::size_t perLine = cacheLineBytes / sizeof(glm::vec4);
    for (std::size_t back = 0; back < std::min(trail.size(), 6 * perLine); back += perLine) prefetch(&trail[back]);
}

}  // namespace

/// Writes the places of one path behind the tracer's others.
class TrailTracer::PathWriter {
public:
    /// Up to `most` places follow `head`.
    PathWriter(TrailTracer& tracer, glm::vec3 head, std::size_t most)
        : last_(head), bounds_{head, head}, shortest_(1e-5F + 1e-6F * glm::length(head)) {
        tracer.places.reserve(tracer.placeCount_ + most + 1, tracer.placeCount_);
        first_ = next_ = tracer.places.data() + tracer.placeCount_;
        *next_++ = {head, 0};
    }

    /// False if `place` coincides with the last one, which would give the band no direction.
    bool extend(glm::vec3 place) {
        const float step = glm::distance(last_, place);
        if (!(step > shortest_)) return false;
        along_ += step;
        last_ = place;
        bounds_.add(place);
        *next_++ = {place, along_};
        return true;
    }

    /// Gives the path to `entry`, and returns true, if it is in sight.
    bool keep(TrailTracer& tracer, Entry& entry, const ViewCamera& camera, float width, Path path) const {
        path.count = static_cast<std::uint32_t>(next_ - first_);
        if (path.count < 2 || !(width > 0) ||
            (entry.trailSight != Sight::All && camera.sightOf(bounds_.grownBy(width)) == Sight::None))
            return false;
        if (entry.pointCount == 0) entry.paths.begin = static_cast<std::uint32_t>(tracer.paths.size());
        path.firstPlace = static_cast<std::uint32_t>(tracer.placeCount_);
        tracer.paths.push_back(path);
        tracer.placeCount_ += path.count;
        entry.paths.end = static_cast<std::uint32_t>(tracer.paths.size());
        entry.pointCount += path.count;
        entry.trailBounds.add(bounds_);
        return true;
    }

private:
    glm::vec4* first_;
    glm::vec4* next_;
    glm::vec3 last_;
    Bounds bounds_;
    float shortest_;
    float along_ = 0;
};

void TrailTracer::clear() {
    placeCount_ = 0;
    sources.clear();
    paths.clear();
    ribbonVertices_.clear();
    ribbonKeys_.clear();
}

void TrailTracer::reserve(std::size_t pointCount, std::size_t particles) {
    if (pointCount == 0) return;
    places.reserve(pointCount + sparePlaces);
    keepRoom(sources, particles);
    keepRoom(paths, particles);
    keepRoom(ribbonVertices_, particles);
    keepRoom(ribbonKeys_, particles);
}

void TrailTracer::add(const DrawnBlock& block, const DrawnPart& part, const ViewCamera& camera) {
    const Emitter& emitter = *part.row->emitter;
    const TrailDef& trail = trailOf(emitter);
    const Color tint = part.row->at.tintFor(emitter.program->definition->render);
    const BirthTurns birthTurns(block, part);
    const glm::vec3 across = unitOr(trail.across.value_or(glm::vec3(0)), {0, 1, 0});
    const auto sourceOf = [&](std::size_t i) {
        return Source{{block.red[i] * tint.r, block.green[i] * tint.g, block.blue[i] * tint.b, block.alpha[i] * tint.a},
                      trail.across ? birthTurns[i] * across : glm::vec3(0),
                      std::abs(block.size[i])};
    };
    const auto isShown = [&block](std::size_t i) {
        const glm::vec3 size = glm::abs(block.position[i]);
        return block.isAlive(i) && size.x + size.y + size.z < 1e12F;
    };
    if (trail.mode == TrailMode::Ribbon) {
        const float* ribbons = block.context->channels[Ribbon];
        for (std::size_t i = part.begin; i < part.end; i++) {
            if (!isShown(i)) continue;
            const std::uint64_t ribbon = static_cast<std::uint32_t>(ribbons[i]);
            ribbonKeys_.push_back({ribbon << 32U | ~fallingKey(block.age(i)), block.id[i],
                                   static_cast<std::uint32_t>(ribbonVertices_.size())});
            ribbonVertices_.push_back({sourceOf(i), block.position[i], block.age(i)});
        }
        return;
    }
    if (part.firstSlot == DrawnPart::unborn) return;

    constexpr std::size_t ahead = 4;
    const Storage::Trails trails = emitter.storage.trailsFrom(part.firstSlot);
    const std::optional<float> width = widthOf(*part.row);
    for (std::size_t i = part.begin; i < part.end; i++) {
        if (i + ahead < part.end) prefetchRing(trails[i + ahead - part.begin]);
        if (!isShown(i)) continue;
        PathWriter writer(*this, block.position[i], trails.length + 1);
        traceTrail(block, part, i, trails[i - part.begin], [&writer](glm::vec3 place) { writer.extend(place); });
        const Path path{.firstSource = static_cast<std::uint32_t>(sources.size()), .id = block.id[i]};
        if (writer.keep(*this, entryOf(part), camera, width.value_or(std::abs(block.size[i])), path))
            sources.push_back(sourceOf(i));
    }
}

void TrailTracer::addRibbons(const EntryView& view, const ViewCamera& camera) {
    std::sort(ribbonKeys_.begin(), ribbonKeys_.end(), [](const RibbonKey& a, const RibbonKey& b) {
        return std::tie(a.ribbonAndAge, b.id) < std::tie(b.ribbonAndAge, a.id);
    });
    const Emitter& emitter = *view.emitter;
    const float lifetime = emitter.program->render.trailLifetime;
    const std::optional<glm::vec3>& across = trailOf(emitter).across;
    const auto ribbonOf = [](const RibbonKey& key) { return static_cast<std::uint32_t>(key.ribbonAndAge >> 32U); };
    for (auto key = ribbonKeys_.begin(); key != ribbonKeys_.end();) {
        const std::uint32_t ribbon = ribbonOf(*key);
        const auto end =
            std::find_if(key, ribbonKeys_.end(), [&](const RibbonKey& other) { return ribbonOf(other) != ribbon; });
        RibbonVertex newer = ribbonVertices_[key->vertex];
        if (leadsRibbon(emitter) && static_cast<float>(ribbon) == ribbonNumber(emitter.ribbon)) {
            newer.position = view.at.frame.pose.origin;
            newer.age = 0;
            if (across) newer.source.across = rotationOf(view.at.frame.turn) * unitOr(*across, {0, 1, 0});
        }
        const Path path{.firstSource = static_cast<std::uint32_t>(sources.size()), .id = ribbon};
        PathWriter writer(*this, newer.position, static_cast<std::size_t>(end - key));
        sources.push_back(newer.source);
        float size = newer.source.size;
        for (; key != end && newer.age < lifetime; ++key) {
            const RibbonVertex& vertex = ribbonVertices_[key->vertex];
            const float fraction = (lifetime - newer.age) / (vertex.age - newer.age);
            if (writer.extend(vertex.age > lifetime ? glm::mix(newer.position, vertex.position, fraction)
                                                    : vertex.position))
                sources.push_back(vertex.source);
            size = std::max(size, vertex.source.size);
            newer = vertex;
        }
        key = end;
        if (!writer.keep(*this, view.entry, camera, widthOf(view).value_or(size), path))
            sources.resize(path.firstSource);
    }
    ribbonVertices_.clear();
    ribbonKeys_.clear();
}

void TrailTracer::finish(const EntryView& view, const ViewCamera& camera, bool isOrderless) {
    if (!ribbonKeys_.empty()) addRibbons(view, camera);
    if (isOrderless) return;
    const std::span<Path> own(paths.data() + view.entry.paths.begin, paths.data() + view.entry.paths.end);
    for (Path& path : own) path.distance = camera.distanceTo(places.data()[path.firstPlace]);
    std::sort(own.begin(), own.end(),
              [](const Path& a, const Path& b) { return std::tie(b.distance, a.id) < std::tie(a.distance, b.id); });
}

}  // namespace mote::detail
