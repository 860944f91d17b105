#pragma once

#include <mote/fields.h>
#include <mote/files.h>
#include <mote/host_macros.h>
#include <mote/value.h>

#include <array>
#include <memory>
#include <string_view>
#include <utility>

/// The parts of an emitter that come in many types: affectors, shapes and spawners. Each type is a plain, copyable
/// struct with
///
///     static constexpr std::string_view type = "its_name_in_files";
///     void describe(Fields&);
///
/// and the hooks of its family, which are listed with `Affector`, `Shape` and `Spawner`. Any of them may also have
///
///     static constexpr std::string_view help = "One line for the reference.";
///     Status prepare(const Files&);   // Runs once when an `Effect` is made: the place to read files and fill tables.
///
/// An affector or a shape runs on the GPU too if it has `glsl`, and may then have `constants`:
///
///     Glsl glsl() const;
///     void constants(const ParticleBlock&, std::vector<glm::vec4>&) const;   // Adds what the GLSL reads, each tick.
///
/// Hooks are `const`: one struct serves every instance of its effect, on any thread.
namespace mote {

struct ParticleBlock;
struct AppearanceBlock;
struct ShapeBlock;
class SpawnTick;

/// What a position or a direction is measured in: the world, or the emitter with its node's transform. Only an emitter
/// itself can have `Parent`: its particles live in the frame of the particle that set them off.
enum class Space { World, Local, Parent };
constexpr std::array<std::string_view, 2> choiceNames(Space /*tag*/) { return {"world", "local"}; }

/// What GLSL hooks change of a particle, besides its position, its velocity and `alive`. Combine them with `|`.
enum class Writes : unsigned {
    Nothing = 0,
    Lifetime = 1,  ///< Or the age.
    Size = 2,
    Stretch = 4,
    Rotation = 8,
    Spin = 16,
    Color = 32,
    Custom = 64,
    Orientation = 128,
    Everything = ~0U,
};

constexpr Writes operator|(Writes a, Writes b) { return Writes{static_cast<unsigned>(a) | static_cast<unsigned>(b)}; }

/// The GLSL twins of a struct's hooks, as statements; docs/affectors.md lists what they may use. The texts must outlive
/// the effect, as literals do.
struct Glsl {
    /// Helpers for the other pieces. A shader has one copy, however many affectors use it.
    std::string_view functions{};
    std::string_view init{};
    std::string_view apply{};
    std::string_view steer{};
    std::string_view constrain{};
    std::string_view shade{};
    std::string_view place{};
    /// What the hooks change. A tick stores nothing else, which saves memory traffic. Hooks that declare less than
    /// `Everything` must not rely on `p.index`.
    Writes writes = Writes::Everything;
};

namespace detail {

struct ComponentAccess;
struct LinearMotion;

constexpr bool includes(Writes all, Writes part) { return (all | part) == all; }

/// How an affector's `shade` hook changes sizes. Culling needs a limit on them before the hook has run.
enum class Resizing { Unknown, Never, ByItsValues };

/// Whether an affector can bring particles to rest. `ByDecay` goes by the rate that is its only value.
enum class Braking { Unknown, Never, ByDecay };

struct ComponentType {
    std::string_view name{};
    std::string_view help{};
    void* (*create)(const void* original) = nullptr;  // A copy, or the defaults for null.
    void (*destroy)(void*) = nullptr;
    void (*describe)(void*, Fields&) = nullptr;
    Status (*prepare)(void*, const Files&) = nullptr;
    std::vector<std::string> (*channels)(const void*) = nullptr;
    void (*init)(const void*, ParticleBlock&) = nullptr;
    void (*apply)(const void*, ParticleBlock&) = nullptr;
    void (*fold)(const void*, ParticleBlock&, LinearMotion&) = nullptr;
    bool (*steers)(const void*) = nullptr;  // False spares the channels that steering needs.
    void (*steer)(const void*, ParticleBlock&) = nullptr;
    void (*constrain)(const void*, ParticleBlock&) = nullptr;
    void (*shade)(const void*, AppearanceBlock&) = nullptr;
    void (*place)(const void*, ShapeBlock&) = nullptr;
    void (*spawn)(const void*, SpawnTick&) = nullptr;
    Glsl (*glsl)(const void*) = nullptr;
    void (*constants)(const void*, const ParticleBlock&, std::vector<glm::vec4>&) = nullptr;
    bool (*meetsScene)(const void*) = nullptr;  // The host's ray caster, which only the CPU can call.
    bool (*meetsDepth)(const void*) = nullptr;  // The depth buffer, which only the GPU has.
    bool (*constrains)(const void*) = nullptr;  // False spares the sweep that `constrain` needs.
    bool (*scalesDepth)(const void*) = nullptr;
    bool spansInstances = false;
    Resizing resizing = Resizing::Unknown;
    Braking braking = Braking::Unknown;
};

template <class T, auto Hook, class... Arguments>
auto callHook(const void* self, Arguments... arguments) {
    return (static_cast<const T*>(self)->*Hook)(arguments...);
}

/// Built-in types overload this function, for hooks that only they have.
template <class T>
constexpr void addBuiltinHooks(Tag<T> /*tag*/, ComponentType& /*type*/) {}

/// True for an affector whose hooks can work on the particles of many instances in one block. Any other is called
/// once for each instance, so that the block's `time`, `scale` and spaces hold for all its particles.
template <class T>
inline constexpr bool spansInstances = false;

template <class T>
constexpr ComponentType makeComponentType() {
    ComponentType type{.name = T::type,
                       .create = [](const void* original) -> void* {
                           return original != nullptr ? new T(*static_cast<const T*>(original)) : new T();
                       },
                       .destroy = [](void* self) { delete static_cast<T*>(self); },
                       .describe = [](void* self, Fields& fields) { static_cast<T*>(self)->describe(fields); }};
    if constexpr (requires { T::help; }) type.help = T::help;
    if constexpr (requires { &T::prepare; })
        type.prepare = [](void* self, const Files& files) { return static_cast<T*>(self)->prepare(files); };
    if constexpr (requires { &T::channels; }) type.channels = callHook<T, &T::channels>;
    if constexpr (requires { &T::init; }) type.init = callHook<T, &T::init, ParticleBlock&>;
    if constexpr (requires { &T::apply; }) type.apply = callHook<T, &T::apply, ParticleBlock&>;
    if constexpr (requires { &T::steer; }) type.steer = callHook<T, &T::steer, ParticleBlock&>;
    if constexpr (requires { &T::constrain; }) type.constrain = callHook<T, &T::constrain, ParticleBlock&>;
    if constexpr (requires { &T::shade; }) type.shade = callHook<T, &T::shade, AppearanceBlock&>;
    if constexpr (requires { &T::place; }) type.place = callHook<T, &T::place, ShapeBlock&>;
    if constexpr (requires { &T::spawn; }) type.spawn = callHook<T, &T::spawn, SpawnTick&>;
    if constexpr (requires { &T::glsl; }) type.glsl = callHook<T, &T::glsl>;
    if constexpr (requires { &T::constants; })
        type.constants = callHook<T, &T::constants, const ParticleBlock&, std::vector<glm::vec4>&>;
    type.spansInstances = spansInstances<T>;
    addBuiltinHooks(Tag<T>{}, type);
    return type;
}

template <class T>
inline constexpr ComponentType componentType = makeComponentType<T>();

}  // namespace detail

template <class T>
concept AffectorType = detail::Described<T> &&(
    requires { &T::init; } || requires { &T::apply; } || requires { &T::steer; } || requires { &T::constrain; } ||
    requires { &T::shade; });
template <class T>
concept ShapeType = detail::Described<T> && requires {
    &T::place;
};
template <class T>
concept SpawnerType = detail::Described<T> && requires {
    &T::spawn;
};

/// Holds a struct of any one type, by value.
class Component {
public:
    Component() = default;
    Component(const detail::ComponentType& type, const void* original) : type_(&type), self_(type.create(original)) {}
    Component(const Component& other)
        : type_(other.type_), self_(type_ != nullptr ? type_->create(other.self_) : nullptr) {}
    Component(Component&& other) noexcept
        : type_(std::exchange(other.type_, nullptr)), self_(std::exchange(other.self_, nullptr)) {}
    Component& operator=(Component other) noexcept {
        std::swap(type_, other.type_);
        std::swap(self_, other.self_);
        return *this;
    }
    ~Component() {
        if (type_ != nullptr) type_->destroy(self_);
    }

    /// The type's name in files. Empty if the component holds nothing.
    [[nodiscard]] std::string_view type() const { return type_ != nullptr ? type_->name : std::string_view(); }

    /// The struct, or null if it isn't a `T`.
    template <class T>
    [[nodiscard]] T* as() {
        return type_ == &detail::componentType<T> ? static_cast<T*>(self_) : nullptr;
    }
    template <class T>
    [[nodiscard]] const T* as() const {
        return type_ == &detail::componentType<T> ? static_cast<const T*>(self_) : nullptr;
    }

    void describe(Fields& fields);

private:
    friend struct detail::ComponentAccess;

    const detail::ComponentType* type_ = nullptr;
    void* self_ = nullptr;
};

/// Changes living particles. Its struct has one or more of these hooks, which a tick calls in this order, each for
/// all of the emitter's affectors as listed:
///
///     void init(ParticleBlock&) const;        // Newborn particles, once.
///     void apply(ParticleBlock&) const;       // Changes `velocity`.
///     void steer(ParticleBlock&) const;       // Changes `motion`: this tick's movement, but not the velocity.
///     void constrain(ParticleBlock&) const;   // After the move: collides and kills.
///     void shade(AppearanceBlock&) const;     // Size and colour, whenever particles are drawn or read.
///
/// To keep numbers of its own per particle, or to reach a built-in channel by name, it lists them:
///
///     std::vector<std::string> channels() const;
struct Affector : Component {
    Affector() = default;
    template <AffectorType T>
    Affector(const T& affector) : Component(detail::componentType<T>, &affector) {}

    bool enabled = true;

    void describe(Fields& fields);
};

/// The part of a shape that particles are born in.
enum class From { Volume, Surface, Edge };
constexpr std::array<std::string_view, 3> choiceNames(From /*tag*/) { return {"volume", "surface", "edge"}; }

enum class Plane { None, Xy };
constexpr std::array<std::string_view, 2> choiceNames(Plane /*tag*/) { return {"none", "xy"}; }

/// `Own` is outward for round shapes, the fan of a cone, and +Y for the rest.
enum class Heading { Own, Outward, Inward, Random };
using Direction = std::variant<Heading, glm::vec3>;

struct PointShape {
    static constexpr std::string_view type = "point";
    static constexpr std::string_view help = "The emitter's own position.";

    void describe(Fields& /*fields*/) {}
    void place(ShapeBlock& /*block*/) const {}
    [[nodiscard]] Glsl glsl() const { return {}; }
};

/// Where particles are born, and which way they go. Its struct has
///
///     void place(ShapeBlock&) const;
struct Shape : Component {
    Shape() : Shape(PointShape{}) {}
    template <ShapeType T>
    Shape(const T& shape) : Component(detail::componentType<T>, &shape) {}

    From from = From::Volume;
    Direction direction = Heading::Own;
    Value<float> spread = 0;
    Value<float> arc = 360;
    Plane plane = Plane::None;
    std::optional<int> steps{};

    void describe(Fields& fields);
};

/// A rule of your own for when particles are born. Its struct has
///
///     void spawn(SpawnTick&) const;
struct Spawner : Component {
    Spawner() = default;
    template <SpawnerType T>
    Spawner(const T& spawner) : Component(detail::componentType<T>, &spawner) {}
};

/// The types that a file may name. A registry starts with the built-in ones.
class Registry {
public:
    Registry();

    /// Replaces any type of the same family and name.
    template <class T>
    requires AffectorType<T> || ShapeType<T> || SpawnerType<T> Registry& add() {
        insert(ShapeType<T> ? shapes_ : (SpawnerType<T> ? spawners_ : affectors_), detail::componentType<T>);
        return *this;
    }

private:
    friend struct detail::ComponentAccess;
    using Family = std::vector<const detail::ComponentType*>;

    static void insert(Family& family, const detail::ComponentType& type);

    Family affectors_;
    Family shapes_;
    Family spawners_;
};

namespace detail {
const FieldType& fieldType(Tag<Affector>);
const FieldType& fieldType(Tag<Shape>);
const FieldType& fieldType(Tag<Spawner>);
const FieldType& fieldType(Tag<Direction>);
}  // namespace detail

}  // namespace mote
