-- The same game, in a premake workspace.
workspace "Game"
    configurations { "Debug", "Release" }

include(os.getenv("MOTE_CHECKOUT"))

project "server"
    kind "ConsoleApp"
    files "server.cpp"
    mote.use "particles"
