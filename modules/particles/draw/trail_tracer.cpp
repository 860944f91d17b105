#include "trail_tracer.h"

#include <algorithm>
#include <tuple>

#include "look_maker.h"
#include "trail_writer.h"

namespace mote::detail {
namespace {

/// More points than one particle's trail can have.
constexpr std::size_t sparePlaces = 2048;

const TrailDef& trailOf(const Emitter& emitter) { return emitter.program->definition->trail.value(); }

/// The most that the entry's trails can be wide, unless they take their particles' sizes.
std::optional<float> widthOf(const ViewedRow& row) {
    const std::optional<Sampler>& width = row.emitter->program->render.trailWidth;
    if (!width) return std::nullopt;
    return sampleMax(*width, row.instance->samples(*row.emitter)) * row.at.frame.scale;
}

/// Prefetches the newest `count` points of a ring, which lie before its head.
void prefetchRing(const TrailHistory& trail, std::size_t count) {
    constexpr std::size_t perLine = cacheLineBytes / sizeof(TrailPlace);
    const std::span<const TrailPlace> ring = trail.ringInUse();
    std::size_t index = trail.head().index;
    for (std::size_t lines = count / perLine + 1; lines > 0; lines--) {
        prefetch(ring.data() + index);
        index = index >= perLine ? index - perLine : ring.size() - 1;
    }
}

/// The direction of a trail's width at `place`, given its `across` in the world.
glm::vec3 widthwise(const TrailDef& trail, glm::vec3 across, const ViewCamera& camera, glm::vec3 place) {
    return trail.swivel ? unitOr(glm::cross(across, camera.towardsEye(place)), across) : across;
}

}  // namespace

/// Appends the points of one path to the tracer's `places`.
class TrailTracer::PathWriter {
public:
    /// The tracer must have room for all the places.
    PathWriter(TrailTracer& tracer, float x, float y, float z)
        : first_(tracer.places.data() + tracer.placeCount_),
          next_(first_),
          x_(x),
          y_(y),
          z_(z),
          shortest_(1e-5F + 1e-6F * std::sqrt(x * x + y * y + z * z)) {
        add();
    }

    /// False if the place coincides with the last one, which would give the band no direction.
    bool extend(float x, float y, float z) {
        const float step = std::sqrt((x - x_) * (x - x_) + (y - y_) * (y - y_) + (z - z_) * (z - z_));
        if (!(step > shortest_)) return false;
        along_ += step;
        x_ = x;
        y_ = y;
        z_ = z;
        add();
        return true;
    }

    /// Whether the path may be in sight.
    [[nodiscard]] bool mayShow(const ViewCamera& camera, float width) const {
        if (camera.sees(x_, y_, z_)) return true;
        BoundsFinder bounds;
        for (const Place* place = first_; place != next_; place++) bounds.add(place->x, place->y, place->z);
        return camera.sightOf(bounds.found().grownBy(width)) != Sight::None;
    }

    /// Gives the path to `entry` and returns true, unless the path has no length.
    bool keep(TrailTracer& tracer, Entry& entry, std::uint32_t firstSource, std::uint32_t id) const {
        const auto count = static_cast<std::uint32_t>(next_ - first_);
        if (count < 2) return false;
        if (entry.pointCount == 0) entry.paths.begin = static_cast<std::uint32_t>(tracer.paths.size());
        Path& path = tracer.paths.emplace_back();
        path.firstPlace = static_cast<std::uint32_t>(std::exchange(tracer.placeCount_, tracer.placeCount_ + count));
        path.count = count;
        path.firstSource = firstSource;
        path.id = id;
        entry.paths.end = static_cast<std::uint32_t>(tracer.paths.size());
        entry.pointCount += count;
        return true;
    }

private:
    void add() { *next_++ = {x_, y_, z_, along_}; }

    Place* first_;
    Place* next_;
    float x_;
    float y_;
    float z_;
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
    const auto setSource = [&](Source& source, std::size_t i) {
        source.color = {block.red[i] * tint.r, block.green[i] * tint.g, block.blue[i] * tint.b,
                        block.alpha[i] * tint.a};
        source.size = std::abs(block.size[i]);
        if (trail.across) source.across = widthwise(trail, birthTurns[i] * across, camera, block.position[i]);
    };
    const Vectors& heads = block.position;
    const auto isShown = [&](std::size_t i) {
        return (block.isAlive(i) || emitter.program->diedAtChannel) &&
               std::abs(heads.x.each[i]) + std::abs(heads.y.each[i]) + std::abs(heads.z.each[i]) < 1e12F;
    };
    if (trail.mode == TrailMode::Ribbon) {
        const float* ribbons = block.context->channels[Ribbon];
        for (std::size_t i = part.begin; i < part.end; i++) {
            if (!isShown(i)) continue;
            const std::uint64_t ribbon = static_cast<std::uint32_t>(ribbons[i]);
            ribbonKeys_.push_back({ribbon << 32U | ~fallingKey(block.age(i)), block.id[i],
                                   static_cast<std::uint32_t>(ribbonVertices_.size())});
            RibbonVertex& vertex = ribbonVertices_.emplace_back();
            setSource(vertex.source, i);
            vertex.position = heads[i];
            vertex.age = block.age(i);
        }
        return;
    }
    if (part.firstSlot == DrawnPart::unborn) return;

    constexpr std::size_t ahead = 6;
    const TrailWalker walker(block, part);
    const std::optional<float> width = widthOf(*part.row);
    Entry& entry = entryOf(part);
    const std::size_t mostPlaces = emitter.storage.trailPoints() + 2;
    places.reserve(placeCount_ + mostPlaces, placeCount_);
    std::size_t reach = 8;  // As many points as the last trail had, which is a fair guess for the next.
    for (std::size_t i = part.begin; i < std::min(part.begin + ahead, part.end); i++)
        prefetchRing(walker.trailOf(i), reach);
    for (std::size_t i = part.begin; i < part.end; i++) {
        if (i + ahead < part.end) prefetchRing(walker.trailOf(i + ahead), reach);
        if (!isShown(i)) continue;
        const float ownWidth = width.value_or(std::abs(block.size[i]));
        if (!(ownWidth > 0)) continue;
        // A trail whose head is in sight needs no test. One that is wholly outside a plane is skipped without tracing.
        const auto [height, side] = entry.trailSight == Sight::All
                                        ? std::pair<float, std::size_t>()
                                        : camera.lowestPlaneAt(heads.x.each[i], heads.y.each[i], heads.z.each[i]);
        if (height < -2 * ownWidth &&
            walker.staysBelow(i, camera.frustum.planes[side] + glm::vec4(0, 0, 0, 2 * ownWidth)))
            continue;
        prefetch(places.data() + placeCount_ + 64, 3 * cacheLineBytes);
        PathWriter writer(*this, heads.x.each[i], heads.y.each[i], heads.z.each[i]);
        walker.walk(i, [&writer](float x, float y, float z) { writer.extend(x, y, z); });
        if (height < 0 && !writer.mayShow(camera, ownWidth)) continue;
        if (!writer.keep(*this, entry, static_cast<std::uint32_t>(sources.size()), block.id[i])) continue;
        places.reserve(placeCount_ + mostPlaces, placeCount_);
        setSource(sources.emplace_back(), i);
        reach = paths.back().count;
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
            if (across)
                newer.source.across =
                    widthwise(trailOf(emitter), rotationOf(view.at.frame.turn) * unitOr(*across, {0, 1, 0}), camera,
                              newer.position);
        }
        const auto firstSource = static_cast<std::uint32_t>(sources.size());
        places.reserve(placeCount_ + static_cast<std::size_t>(end - key) + 1, placeCount_);
        PathWriter writer(*this, newer.position.x, newer.position.y, newer.position.z);
        sources.push_back(newer.source);
        float size = newer.source.size;
        for (; key != end && newer.age < lifetime; ++key) {
            const RibbonVertex& vertex = ribbonVertices_[key->vertex];
            const float fraction = (lifetime - newer.age) / (vertex.age - newer.age);
            const glm::vec3 place =
                vertex.age > lifetime ? glm::mix(newer.position, vertex.position, fraction) : vertex.position;
            if (writer.extend(place.x, place.y, place.z)) sources.push_back(vertex.source);
            size = std::max(size, vertex.source.size);
            newer = vertex;
        }
        key = end;
        const float width = widthOf(view).value_or(size);
        if (!(width > 0) || !writer.mayShow(camera, width) || !writer.keep(*this, view.entry, firstSource, ribbon))
            sources.resize(firstSource);
    }
    ribbonVertices_.clear();
    ribbonKeys_.clear();
}

void TrailTracer::finish(const EntryView& view, const ViewCamera& camera, InstructionSet simd, bool isOrderless) {
    if (!ribbonKeys_.empty()) addRibbons(view, camera);
    const std::span<Path> own(paths.data() + view.entry.paths.begin, paths.data() + view.entry.paths.end);
    if (own.empty()) return;
    view.entry.trailBounds = boundsOf(simd, {places.data() + own.front().firstPlace, view.entry.pointCount});
    if (isOrderless) return;
    for (Path& path : own) {
        const Place& head = places.data()[path.firstPlace];
        path.distance = camera.distanceTo({head.x, head.y, head.z});
    }
    std::sort(own.begin(), own.end(),
              [](const Path& a, const Path& b) { return std::tie(b.distance, a.id) < std::tie(a.distance, b.id); });
}

}  // namespace mote::detail
