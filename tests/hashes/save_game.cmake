# cmake -DPROGRAM=save-game -DFILE=scratch -P save_game.cmake: a world plays on in a new process as in the old one.
foreach(way write read)
    execute_process(COMMAND ${PROGRAM} ${way} ${FILE} OUTPUT_VARIABLE ${way} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
if(NOT write STREQUAL read OR NOT write MATCHES " of [1-9][0-9][0-9]+ particles")
    message(FATAL_ERROR "The world that never stopped has ${write}, and the loaded one ${read}")
endif()
