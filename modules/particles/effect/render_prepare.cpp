#include "render_prepare.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "disk.h"
#include "file_watch.h"
#include "files_access.h"
#include "mesh_formats.h"
#include "uniforms.h"

namespace mote::detail {
namespace {

void prepareMesh(Asset<Mesh>& mesh, MeshDetail level, const Site& site) {
    if (!mesh.path.empty()) {
        mesh.data = loadSharedMesh(mesh.path, site, level);
    } else if (mesh.data) {
        try {
            requireDrawable(*mesh.data);
        } catch (const std::runtime_error& error) {
            site.report(std::string("can't draw the mesh: ") + error.what());
        }
    }
}

void readShader(ShaderSource& source, const Site& site) {
    if (!site.count(0)) return;
    const Result<std::string> text = site.files().read(fromUtf8(source.file.path), mostTextMegabytes);
    if (!text) return site.relay(text);
    if (site.count(text.value().size() / bytesPerValue)) source = {source.file, asUtf8(text.value()), source.file.path};
}

}  // namespace

void prepareShader(ShaderSource& source, std::initializer_list<std::string_view> functions, const Site& site) {
    const std::size_t said = site.diagnostics->size();
    if (!source.file.path.empty()) readShader(source, site);
    if (site.diagnostics->size() > said || source == ShaderSource{}) return;
    const std::string& code = source.code;
    const auto refuse = [&](const std::string& message) {
        site.relay(Diagnostic{.file = source.file.path, .message = message});
    };
    if (code.find('\0') != std::string::npos) return refuse("this is not text");
    if (code.find("\xc2\xa0") != std::string::npos) return refuse("this GLSL has a no-break space; type a plain one");
    if (std::none_of(functions.begin(), functions.end(),
                     [&code](std::string_view name) { return findName(code, name) != std::string::npos; }))
        refuse(fmt::format("this GLSL needs a function '{}'", fmt::join(functions.begin(), functions.end(), "' or '")));
}

void prepareTextures(EmitterDef& emitter, const Site& site) {
    const Files files = site.files();
    if (FilesAccess::isPlainDisk(files)) return;
    forEachTexture(emitter, site, [&files](const Asset<Image>& texture, const Site& at) {
        if (texture.path.empty() || builtinName(texture.path) || texture.data) return;
        at.relay(readTexture(texture.path, const_cast<Asset<Image>&>(texture).data, files));
    });
}

void forEachTexture(const EmitterDef& emitter, const Site& site, const TextureVisitor& visit) {
    forEachLeaf(&emitter, typeOf<EmitterDef>(), site,
                [&visit](const FieldInfo&, const void* leaf, const FieldType& type, const Site& at) {
                    if (&type == &typeOf<Asset<Image>>()) visit(*static_cast<const Asset<Image>*>(leaf), at);
                    if (&type != &typeOf<std::vector<Uniform>>()) return;
                    for (const Uniform& uniform : *static_cast<const std::vector<Uniform>*>(leaf)) {
                        if (const auto* texture = std::get_if<Asset<Image>>(&uniform.value.form))
                            visit(*texture, at.key(uniform.name));
                    }
                });
}

void prepareRender(EmitterDef& emitter, const Site& site) {
    RenderDef& render = emitter.render;
    const bool hasOwnLooks = !render.texture.isEmpty() || emitter.start.color != Value<Color>(Color{});
    prepareMesh(render.mesh, hasOwnLooks ? MeshDetail::Shape : MeshDetail::Looks, site.key("mesh"));
    if (!render.material) return;
    prepareShader(render.material->vertex, {"vertex"}, site.key("material").key("vertex"));
    prepareShader(render.material->fragment, {"fragment"}, site.key("material").key("fragment"));
}

}  // namespace mote::detail
