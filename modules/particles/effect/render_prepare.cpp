#include "render_prepare.h"

#include "effect_limits.h"
#include "files.h"
#include "mesh_formats.h"

namespace mote::detail {
namespace {

void prepareMesh(Asset<Mesh>& mesh, const Site& site) {
    if (!mesh.path.empty()) {
        Result<Mesh> loaded = loadMesh({mesh.path});
        site.relay(loaded);
        if (loaded) mesh.data = std::make_shared<Mesh>(std::move(loaded).value());
    } else if (mesh.data) {
        try {
            requireSound(*mesh.data);
        } catch (const std::runtime_error& error) {
            site.report(std::string("can't draw the mesh: ") + error.what());
        }
    }
}

void prepareShader(ShaderSource& source, const Site& site) {
    if (source.file.path.empty()) return;
    const Result<std::string> text = readFile(fromUtf8(source.file.path), limits::fileMegabytes);
    if (!text) return site.relay(text);
    const std::string& code = text.value();
    if (code.find('\0') != std::string::npos)
        return site.report(source.file.path + ": this is not UTF-8 text; save it as that");
    // GLSL has no byte-order mark.
    source = {source.file, code.substr(code.starts_with("\xef\xbb\xbf") ? 3 : 0), source.file.path};
}

}  // namespace

void prepareRender(RenderDef& render, const Site& site) {
    prepareMesh(render.mesh, site.key("mesh"));
    if (!render.material) return;
    prepareShader(render.material->vertex, site.key("material").key("vertex"));
    prepareShader(render.material->fragment, site.key("material").key("fragment"));
}

}  // namespace mote::detail
