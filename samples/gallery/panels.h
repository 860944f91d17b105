#pragma once

#include "gallery.h"
#include "panels/imgui_host.h"

/// The picker on the left; playback, parameters and figures on the right.
void showPanels(const ImGuiHost& imgui, Gallery& gallery);
