#pragma once

#include <mote/emitter_def.h>

#include "records.h"

namespace mote::detail {

/// Reads its file into it, if it names one. Unless it is left out, it has to have one of `functions`.
void prepareShader(ShaderSource& source, std::initializer_list<std::string_view> functions, const Site& site);

/// Reads the mesh and the shaders that it names into it. Textures wait for a renderer.
void prepareRender(RenderDef& render, const Site& site);

/// Reads those that a renderer couldn't.
void prepareTextures(EmitterDef& emitter, const Site& site);

using TextureVisitor = std::function<void(const Asset<Image>&, const Site&)>;
void forEachTexture(const EmitterDef& emitter, const Site& site, const TextureVisitor& visit);

}  // namespace mote::detail
