#pragma once

#include "outline.h"

/// What can be done to a document's items. Each is one step of undo, and selects what it has made. One that can't be
/// done changes nothing, and says why.
namespace mote::editor {

enum class Addition { Emitter, Group, Cube, Sphere, Plane, Light, Camera, Collider, ForceField };

/// Beside or in what is selected.
Status add(Document& document, Addition addition);
Status addEffect(Document& document, const std::filesystem::path& file);

/// Links to an emitter follow its name.
Status rename(Document& document, const Path& item, const std::string& name);
/// With the links to it.
Status remove(Document& document, const Path& item);
Status duplicate(Document& document, const Path& item);

/// As YAML with whole paths, for any document. Empty if it can't be copied.
std::string copy(const Document& document, const Path& item);
Status paste(Document& document, const std::string& copied);

/// A node stays where it is in the world. An emitter becomes a sub-emitter of another, or under its effect of none.
Status reparent(Document& document, const Path& item, const Path& parent);
/// Of an item of any list, to another place in it.
void reorder(Document& document, const Path& item, std::size_t place);

/// Puts the effect that a node names by its file into the scene itself.
Status embed(Document& document, const Path& node);

/// With all that refers to it.
void renameParameter(Document& document, const Path& effect, const std::string& from, const std::string& to);

}  // namespace mote::editor
