# The server's tests use POSIX sockets. The page's tests need a browser, and tools/scripts/preview.sh runs them.
if(UNIX AND TARGET kinecue_preview)
  get_target_property(serves kinecue_preview KINECUE_SERVES)
  if(serves)
    kinecue_add_tests(preview)
  endif()
endif()
