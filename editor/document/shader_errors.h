#pragma once

#include <map>

#include "document.h"

namespace mote::editor {

/// What the renderer has said of a document's shaders. The renderer compiles each once, so an error is remembered by
/// what was compiled: it goes when the code changes, and is back after an undo.
class ShaderErrors {
public:
    struct Entry {
        Path path;  ///< Of the code, or of its file's name.
        int line;   ///< Within the code or its file, from 1.
        std::string text;
    };

    void add(const Document& document, const Diagnostic& error);
    /// Those that hold for the document as it is now.
    [[nodiscard]] std::vector<Entry> of(const Document& document) const;

private:
    /// The first error of each line. Those after it mostly follow from it.
    std::map<std::string, std::map<int, std::string>> errors_;
};

}  // namespace mote::editor
