#pragma once

#include "document.h"

namespace mote::editor {

/// A line of the hierarchy.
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
    std::string type{};            ///< A node's.
    Path node{};                   ///< For a part of an effect in a scene: the effect's node.
    std::optional<Path> effect{};  ///< The map of the effect that it is, holds, or is a part of.
    /// A node's children and emitters, or the emitters that an emitter is the first to set off.
    std::vector<Item> children{};

    [[nodiscard]] bool isPart() const { return kind == Kind::Emitter || kind == Kind::Nested; }
    /// Where its keys are.
    [[nodiscard]] Path keys() const;
    /// Null if it is neither this nor below it.
    [[nodiscard]] const Item* find(const Path& wanted) const;
    /// Parents first.
    void forEach(const std::function<void(const Item&)>& visit) const;
};

Path onlyEmitter();

Item outlineOf(const Data& tree, FileKind kind, const std::string& title);

/// As the simulation calls the parts of this list of emitters.
std::vector<std::string> partNames(const Data& emitters);

}  // namespace mote::editor
