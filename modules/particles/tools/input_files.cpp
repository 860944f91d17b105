#include "input_files.h"

#include <mote/effect_file.h>
#include <mote/scene_file.h>

#include "file_layout.h"
#include "load.h"

namespace mote::tools {

void InputFiles::protect(const std::filesystem::path& output) {
    if (std::error_code ignored; !exists(output, ignored)) return;
    if (!read_) {
        const detail::Loading loading({});
        loading->watch = &read_.emplace();
        // Load errors are ignored here, since the code that plays the file reports them.
        if (Scene scene; detail::isNamedAs(subject_, "scene")) {
            static_cast<void>(loadScene(scene, subject_, {}, loading.files));
        } else {
            static_cast<void>(loadEffect(subject_, {}, loading.files));
        }
    }
    read_->refuseAsOutput(output).check();
}

}  // namespace mote::tools
