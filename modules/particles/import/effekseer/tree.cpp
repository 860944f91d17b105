#include <mote/shapes.h>

#include <numeric>

#include "formats.h"
#include "node.h"

namespace mote::foreign {
namespace effekseer {
namespace {

enum Binding { Unbound, AtBirth, Live, ToRoot };

Binding bindingOf(const Element& node, const std::string& part) {
    const Element type = node["CommonValues/" + part + "EffectType"];
    if (type.whole() > ToRoot) type.warn("steering towards its parent is left out; try `home`");
    return type.whole() > ToRoot ? AtBirth : static_cast<Binding>(std::max(type.whole(Live), 0));
}

bool isInherited(Binding binding) { return binding == AtBirth || binding == Live; }

/// What the node inherits from its parent, whether at birth or all the time.
Ancestry inheritedBy(const Element& node, Ancestry parent) {
    const Ancestry root;
    if (!isInherited(bindingOf(node, "Scale")))
        std::tie(parent.scale, parent.stretch) = std::tie(root.scale, root.stretch);
    if (!isInherited(bindingOf(node, "Rotation")))
        std::tie(parent.roll, parent.rollVaries, parent.tilts) = std::tie(root.roll, root.rollVaries, root.tilts);
    return parent;
}

void bind(const Node& node, EmitterDef& emitter) {
    const std::array bindings{bindingOf(node.element, "Location"), bindingOf(node.element, "Rotation"),
                              bindingOf(node.element, "Scale")};
    if (!node.parent.emitter) {
        emitter.space = bindings[0] == Live || bindings[0] == ToRoot ? Space::Local : Space::World;
        return;
    }
    if (!isInherited(bindings[0])) node.element.warn("it is born at its parent, though it shouldn't take its place");
    emitter.space = Space::Parent;
    emitter.ignoreRotation = !isInherited(bindings[1]);
    emitter.ignoreScale = !isInherited(bindings[2]);
    if (bindings[0] == Live && bindings[1] != AtBirth && bindings[2] != AtBirth) return;
    std::vector<Follow>& followed = emitter.follow.emplace();
    for (std::size_t i = 0; i < bindings.size(); i++) {
        if (bindings.at(i) == Live) followed.push_back(static_cast<Follow>(i));
    }
}

void warnOfTheRest(const Element& node) {
    if (node["SoundValues/Type"].whole() != 0) node["SoundValues"].warn("its sound is left out");
    if (node.holds("DynamicEquation")) node.warn("its scripts (dynamic parameters) are left out");
    if (node["GpuParticles/Enabled"].flag()) node["GpuParticles"].warn("its GPU particles are left out");
    if (node["KillRulesValues/Type"].whole() != 0)
        node["KillRulesValues"].warn("its kill rule is left out; try `die_past_axis`");
    for (const char* kind : {"IsEnabled", "IsGroundCollisionEnabled", "IsSceneCollisionWithExternal"}) {
        if (node["CollisionsValues"][kind].flag())
            node["CollisionsValues"].warn("its collisions are left out; try `collision`");
    }
    for (const char* trigger : {"TriggerParam/ToStartGeneration", "TriggerParam/ToStopGeneration",
                                "TriggerParam/ToRemove", "Generation/Timing", "Generation/ToStartGeneration",
                                "Generation/ToStopGeneration", "Removal/TriggerToRemove"}) {
        if (node["CommonValues"][trigger].whole() != 0)
            node["CommonValues"].warn("its triggers are left out, so it plays by its times alone");
    }
    if (node["DepthValues/DepthOffset"].number() != 0) node["DepthValues"].warn("its depth offset is left out");
}

/// Calls `warnOfTheRest` for a whole subtree, including the nodes that draw nothing.
void warnOfTheRestBelow(const Element& parent) {
    for (const Element& node : parent["Children"].children()) {
        warnOfTheRest(node);
        warnOfTheRestBelow(node);
    }
}

/// Gives the particles the axes that Effekseer's instances have.
void faceForward(RenderDef& render) {
    render.facing = Facing::Fixed;
    render.normal = {0, 0, 1};
}

void hide(EmitterDef& emitter, bool isTurned) {
    emitter.start.alpha = 0;
    if (isTurned) faceForward(emitter.render);
}

Billboard billboardOf(const Node& node, const Rotation& rotation) {
    if (node.drawing == Drawing::Model && node.billboard != Billboard::Fixed &&
        node.billboard != Billboard::AlongMotion)
        return Billboard::OwnYAxis;
    // A quad that faces the camera takes no roll from its parent, but one that swivels does.
    const bool takesRoll = node.parent.rollVaries && !node.parent.tilts && !rotation.tilts;
    return node.billboard == Billboard::Rolled && takesRoll ? Billboard::OwnYAxis : node.billboard;
}

class Tree {
public:
    explicit Tree(Job& job) : job_(job) {}

    void add(const Element& element, const Ancestry& parent) {
        Node node(element, inheritedBy(element, parent));
        Ancestry own = node.parent;
        count(node, own);

        EmitterDef body;
        std::optional<EmitterDef> spot = placeInParent(node, body, own);
        node.parent = {parent.emitter, own.scale,     own.stretch, own.roll,     own.rollVaries, own.tilts,
                       parent.isStill, parent.frames, parent.born, parent.alive, parent.color};
        const bool moves = addTranslation(node, body);
        const bool isPushed = addForces(node, spot.has_value(), body);
        const Rotation rotation = rotationOf(node);
        const Scale scale = scaleOf(node, rotation);

        std::optional<EmitterDef> drawn;
        if (needsCarrier(node, rotation)) drawn.emplace().space = Space::Parent;
        if (drawn || node.drawing == Drawing::None) {
            hide(body, rotation.tilts);
            addRotation(node, rotation, true, 0, body);
            addSize(node, scale.size, body);
        }
        if (node.drawing != Drawing::None)
            own.color = draw(node, rotation, scale, drawn ? *drawn : body, drawn.has_value());
        if (node.isBand() && (spot || drawn)) (drawn ? *drawn : body).trail.value().split = false;

        const bool isForever = node.isEndless && !node.hasCurves;
        if (node.isEndless && !isForever)
            element.warn("its particles never go, but their curves need an end, so they live for a minute");
        own.frames = isForever ? forever : node.frames.max;
        body.start.lifetime = isForever ? forever : valueOf(node.frames * (1 / framesPerSecond));
        if (spot) spot->start.lifetime = own.frames / framesPerSecond;
        if (drawn) drawn->start.lifetime = isForever ? forever : node.span / framesPerSecond;
        own.emitter = addChain(node, own, std::move(spot), std::move(body), std::move(drawn));

        own.scale *= node.typical(scale.size).x;
        own.stretch = glm::clamp(glm::vec3(node.typical(scale.axes)), -100.0F, 100.0F);
        if (!node.children.empty() && glm::distance(own.stretch, glm::vec3(1)) > 0.01F)
            element["ScalingValues"].warn(
                "its children take its uneven scale as it is in the middle of its life, and without shear");
        own.roll += rotation.typical.z;
        own.rollVaries = own.rollVaries || rotation.rollVaries;
        own.tilts = own.tilts || rotation.tilts;
        own.isStill =
            parent.isStill && !moves && !isPushed && !rotation.turns && fitKeys(scale.size, node.span).size() == 1;
        for (const Element& child : node.children) add(child, own);
    }

    /// Emitters are drawn in the order of the file.
    void sortByPriority() {
        std::vector<EffectPart>& emitters = job_.effect.emitters;
        std::vector<std::size_t> order(emitters.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [this](std::size_t index) { return priorities_[index]; });
        std::vector<EffectPart> sorted;
        sorted.reserve(order.size());
        for (const std::size_t index : order) sorted.push_back(std::move(emitters[index]));
        emitters = std::move(sorted);
    }

private:
    static void count(const Node& node, Ancestry& own) {
        const auto within = [&node](double frames) {
            return std::min<double>(node.count,
                                    (frames - std::min(node.delay.min, 0.0F)) / std::max(node.interval, 1e-3F) + 2);
        };
        const double frames = node.isEndless ? forever : node.frames.max;
        own.born = node.parent.born * within(node.parent.frames);
        // Children may outlive their parents, so dead parents count too.
        const double parents =
            std::min(node.parent.born, node.parent.alive * (1 + std::min(frames / node.parent.frames, 1e6)));
        own.alive = std::min({own.born, parents * within(frames), 1e5});
    }

    static std::optional<EmitterDef> placeInParent(const Node& node, EmitterDef& body, Ancestry& own) {
        std::optional<EmitterDef> spot = place(node, body);
        if (!spot) return spot;
        const Element values = node.element["GenerationLocationValues"];
        const bool isAboutZ = values["Type"].whole() == 3 && values["Circle/AxisDirection"].whole(2) == 2;
        (isAboutZ ? own.rollVaries : own.tilts) = true;
        own.stretch = glm::vec3(1);
        spot->start.size = 1;
        hide(*spot, true);
        return spot;
    }

    static bool needsCarrier(const Node& node, const Rotation& rotation) {
        if (node.drawing == Drawing::Ribbon) {
            const glm::vec2 edges = edgesOfRibbon(node);
            const bool varies = rotation.turns || rotation.start.min != rotation.start.max;
            return node.parent.born == 1 && (varies || edges.x != -edges.y);
        }
        if (node.children.empty() || node.drawing == Drawing::None || node.isBand()) return false;
        const Billboard billboard = billboardOf(node, rotation);
        return billboard == Billboard::AlongMotion || (billboard == Billboard::Camera && !rotation.isNone()) ||
               (billboard == Billboard::Rolled && (rotation.tilts || node.parent.roll != 0));
    }

    /// Sets up the emitter that is drawn. If `isCarried`, the emitter gets its size and its frame from the carrier.
    static Track draw(const Node& node, const Rotation& rotation, Scale scale, EmitterDef& emitter, bool isCarried) {
        RenderDef& render = emitter.render;
        const Window window = addSurface(node, render);
        const Track size = isCarried ? steady({glm::vec4(1), glm::vec4(1)}) : scale.size;
        if (node.isBand())
            return addColor(node,
                            drawBand(node, rotation, window, {node.children.empty() ? size : scale.size, scale.axes},
                                     emitter, isCarried),
                            emitter);

        const Billboard billboard = billboardOf(node, rotation);
        const bool isTurned = billboard == Billboard::Fixed || billboard == Billboard::OwnYAxis;
        if (isTurned) faceForward(render);
        render.swivel = billboard == Billboard::OwnYAxis;
        if (billboard == Billboard::AlongMotion) {
            render.facing = Facing::Stretched;
            render.stretchBySpeed = 0;
        }
        const bool isUpright = node.billboard == Billboard::Camera && node.children.empty();
        if ((isTurned && !isUpright) || billboard == Billboard::Rolled)
            addRotation(node, rotation, isTurned, isTurned ? 0 : node.parent.roll, emitter);
        const ColorTrack color = node.drawing == Drawing::Sprite
                                     ? addSprite(node, scale, render)
                                     : (node.drawing == Drawing::Ring ? addRing(node, render) : addModel(node, render));
        addSize(node, size, emitter);
        addStretch(node, scale.axes, emitter);
        return addColor(node, color, emitter);
    }

    static ColorTrack drawBand(const Node& node, const Rotation& rotation, const Window& window, const Scale& scale,
                               EmitterDef& emitter, bool isCarried) {
        ColorTrack color = addBand(node, window, scale, emitter);
        const glm::vec2 edges = edgesOfRibbon(node);
        glm::vec3 middle((edges.x + edges.y) / 2 * node.typical(scale.axes).x, 0, 0);
        std::optional<glm::vec3>& across = emitter.trail.value().across;
        if (!isCarried) {
            middle = detail::rotationOfEuler(rotation.typical) * middle * node.typical(scale.size).x;
            if (across) across = detail::rotationOfEuler(rotation.typical) * *across;
        }
        emitter.offset += middle;
        if (node.children.empty()) return color;
        if (isCarried) {
            emitter.start.size = 1;
            return color;
        }
        if (rotation.tilts) faceForward(emitter.render);
        addRotation(node, rotation, true, 0, emitter);
        addSize(node, scale.size, emitter);
        return color;
    }

    /// Adds the node's timer, spot and body, as needed. Returns the index of the body, which is the children's parent.
    std::size_t addChain(const Node& node, const Ancestry& own, std::optional<EmitterDef> spot, EmitterDef body,
                         std::optional<EmitterDef> drawn) {
        EmitterDef& first = spot ? *spot : body;
        bind(node, first);
        std::optional<std::size_t> above = node.parent.emitter;
        SubEmitter link{.when = When::Attached, .diesWithParent = node.diesWithParent};
        // A timer is an invisible particle that starts the node when it dies, so it only suits a parent that stands
        // still.
        const bool hasTimer = node.delay.max > 2 + std::max(node.delay.min, 0.0F) && node.parent.isStill &&
                              !node.diesWithParent && node.delay.max + node.count * node.interval < node.parent.frames;
        if (hasTimer) {
            EmitterDef timer;
            timer.space = std::exchange(first.space, Space::Parent);
            timer.start = {
                .lifetime = Range<float>{std::max(node.delay.min, 0.0F), node.delay.max} * (1 / framesPerSecond),
                .size = 1,
                .alpha = 0};
            if (!above) timer.emission.bursts.push_back({.count = 1});
            above = append(node, node.parent, " timer", std::move(timer), above, {.when = When::Birth, .count = 1});
            link.when = When::Death;
        }
        if (const std::optional<float> count = schedule(node, hasTimer ? 0 : meanOf(node.delay), first))
            link.count = *count;
        // Mote starts a ribbon at the emitter if that is a point with a rate, which Effekseer doesn't. An empty box
        // avoids it.
        if (first.trail && first.shape.as<PointShape>() != nullptr && !first.shape.steps &&
            first.emission.rate != Value<float>(0))
            first.shape = BoxShape{glm::vec3(0)};
        if (spot) {
            above = append(node, own, " spot", std::move(*spot), above, link);
            link.when = When::Birth;
            link.count = 1;
            body.space = Space::Parent;
        }
        const std::size_t index = append(node, own, drawn ? " carrier" : "", std::move(body), above, link);
        if (drawn)
            append(node, own, "", std::move(*drawn), index, {.when = When::Birth, .count = 1, .diesWithParent = true});
        return index;
    }

    std::size_t append(const Node& node, const Ancestry& own, const char* role, EmitterDef emitter,
                       std::optional<std::size_t> above, SubEmitter link) {
        const std::string name = node.element["Name"].text();
        emitter.name = (name.empty() || name.size() > 150 ? "Node" : name) + role;
        emitter.maxParticles = std::max(static_cast<int>(own.alive * 1.5), emitter.maxParticles);
        if (link.count && link.when == When::Attached) link.when = When::Birth;
        link.emitter = job_.add(std::move(emitter), node.element.at());
        if (above) std::get<EmitterDef>(job_.effect.emitters[*above]).subEmitters.push_back(link);
        priorities_.push_back(node.element["DepthValues/DrawingPriority"].whole());
        return priorities_.size() - 1;
    }

    Job& job_;
    std::vector<int> priorities_;
};

}  // namespace
}  // namespace effekseer

void readEffekseer(const std::string& bytes, Job& job) {
    effekseer::Project project(job);
    project.load(bytes);
    const effekseer::Element root = effekseer::Element(project, project.document.child("EffekseerProject"))["Root"];
    job.top = root.at();
    job.effect.sortAsOne = true;
    effekseer::Tree tree(job);
    for (const effekseer::Element& node : root["Children"].children()) {
        if (effekseer::showsAnything(node)) tree.add(node, {});
    }
    effekseer::warnOfTheRestBelow(root);
    tree.sortByPriority();
}

}  // namespace mote::foreign
