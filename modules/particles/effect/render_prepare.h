#pragma once

#include <mote/emitter_def.h>

#include "records.h"

namespace mote::detail {

/// Reads the code from `source.file`, if there is one. A shader that is given must define one of `functions`.
void prepareShader(ShaderSource& source, std::initializer_list<std::string_view> functions, const Site& site);

/// Reads the mesh and the shaders that the emitter's `render` names. Textures are left to the renderer.
void prepareRender(EmitterDef& emitter, const Site& site);

/// Reads the emitter's texture files, unless they are on the plain disk, where a renderer can read them itself.
void prepareTextures(EmitterDef& emitter, const Site& site);

using TextureVisitor = std::function<void(const Asset<Image>&, const Site&)>;
void forEachTexture(const EmitterDef& emitter, const Site& site, const TextureVisitor& visit);

}  // namespace mote::detail
