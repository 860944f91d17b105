#pragma once

#include "document.h"

namespace mote::editor {

/// A row of the hierarchy.
struct Item {
    enum class Kind {
        Top,  ///< The scene, or the effect of an effect or emitter file.
        Node,
        Emitter,
        Nested,  ///< Another effect's file, as part of an effect.
    };

    Kind kind = Kind::Top;
    /// The one emitter of an emitter file is at `onlyEmitter`, though its keys are at the top.
    Path path{};
    std::string label{};
    std::string type{};            ///< The node's type, if the item is a node.
    Path node{};                   ///< For a part of an effect in a scene: the effect's node.
    std::optional<Path> effect{};  ///< The map of the effect that this item is, holds, or is a part of.
    /// A node's children and emitters, or an emitter's sub-emitters. A sub-emitter with several parents is listed under
    /// the first.
    std::vector<Item> children{};

    /// A part is an entry of an effect's `emitters`: an emitter or a nested effect.
    [[nodiscard]] bool isPart() const { return kind == Kind::Emitter || kind == Kind::Nested; }
    /// The path of the map that holds this item's keys.
    [[nodiscard]] Path keys() const;
    /// The item at `wanted`, or null if that is neither this item nor below it.
    [[nodiscard]] const Item* find(const Path& wanted) const;
    /// Visits this item and all below it, parents first.
    void forEach(const std::function<void(const Item&)>& visit) const;
};

/// The path that stands for the emitter of an emitter file, to tell it from the top item.
Path onlyEmitter();

/// The document's hierarchy. `title` is the label of its top item.
Item outlineOf(const Data& tree, FileKind kind, const std::string& title);

/// The names that the simulation gives to the entries of this list of emitters.
std::vector<std::string> partNames(const Data& emitters);

}  // namespace mote::editor
