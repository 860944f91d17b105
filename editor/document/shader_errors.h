#pragma once

#include <map>

#include "described.h"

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

    explicit ShaderErrors(Registry registry) : registry_(std::move(registry)) {}

    void add(const Document& document, const Diagnostic& error);
    /// Those that hold for the document as it is now.
    [[nodiscard]] std::vector<Entry> of(const Document& document) const;

private:
    /// The paths of the document's code and shader files.
    const std::vector<Path>& shadersOf(const Document& document) const;

    Registry registry_;
    mutable std::shared_ptr<const Data> searched_;  ///< The tree that `shaders_` are of.
    mutable std::vector<Path> shaders_;
    /// The first error of each line. Those after it mostly follow from it.
    std::map<std::string, std::map<int, std::string>> errors_;
};

}  // namespace mote::editor
