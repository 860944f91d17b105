#pragma once

#include <map>

#include "described.h"

namespace mote::editor {

/// The compile errors of a document's shaders. The renderer compiles each shader only once, so errors are stored by
/// their source: an error disappears when the code changes, and comes back after an undo.
class ShaderErrors {
public:
    struct Entry {
        Path path;  ///< Where the document has the code, or the name of the shader's file.
        int line;   ///< Within the code or its file, from 1.
        std::string text;
    };

    explicit ShaderErrors(Registry registry) : registry_(std::move(registry)) {}

    void add(const Document& document, const Diagnostic& error);
    /// The errors that apply to the document's current shaders.
    [[nodiscard]] std::vector<Entry> of(const Document& document) const;

private:
    /// The paths of the document's code and shader files.
    const std::vector<Path>& shadersOf(const Document& document) const;

    Registry registry_;
    mutable std::shared_ptr<const Data> searched_;  ///< The tree in which `shaders_` were found.
    mutable std::vector<Path> shaders_;
    /// For each source, the first error of each line. A line's later errors mostly follow from its first.
    std::map<std::string, std::map<int, std::string>> errors_;
};

}  // namespace mote::editor
