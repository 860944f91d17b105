#pragma once

#include <mote/components.h>

namespace mote::detail {

/// The library's access to the private members of `Component` and `Registry`.
struct ComponentAccess {
    using Family = std::span<const ComponentType* const>;

    static const ComponentType* type(const Component& component) { return component.type_; }
    static void* self(const Component& component) { return component.self_; }

    static Family affectors(const Registry& registry) { return registry.affectors_; }
    static Family shapes(const Registry& registry) { return registry.shapes_; }
    static Family spawners(const Registry& registry) { return registry.spawners_; }
};

}  // namespace mote::detail
