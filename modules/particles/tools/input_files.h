#pragma once

#include "file_watch.h"

namespace mote::tools {

/// The files that an effect or a scene is made of, so that a rendered image is never written over one of them.
class InputFiles {
public:
    explicit InputFiles(std::filesystem::path subject) : subject_(std::move(subject)) {}

    /// Throws `Error` if `output` is one of the input files. Those are only read if `output` exists.
    void protect(const std::filesystem::path& output);

private:
    std::filesystem::path subject_;
    std::optional<detail::FileWatch> read_;
};

}  // namespace mote::tools
