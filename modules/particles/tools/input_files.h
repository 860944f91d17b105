#pragma once

#include "file_watch.h"

namespace mote::tools {

/// The files that an effect or a scene is made of, so that a picture of it is never written over one.
class InputFiles {
public:
    explicit InputFiles(std::filesystem::path subject) : subject_(std::move(subject)) {}

    /// Throws `Error` if `output` is one of them. The subject is only read for an output that exists.
    void protect(const std::filesystem::path& output);

private:
    std::filesystem::path subject_;
    std::optional<detail::FileWatch> read_;
};

}  // namespace mote::tools
