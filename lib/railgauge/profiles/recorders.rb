# frozen_string_literal: true

module Railgauge
  module Profiles
    # The names of the recorders. They are also keys of a profile's `slowdowns`, and part of caveats' codes.
    module Recorders
      TIME = "time" #: String
      MEMORY = "memory" #: String
      CALLS = "calls" #: String
      # Notes what stacks do not show.
      EVIDENCE = "evidence" #: String
      # The same, and also all that an audit needs to write patches.
      AUDIT = "audit" #: String
      # Books a boot to gems and initializers.
      LOADING = "loading" #: String
      # For the plain twin, which shows what the work costs by itself.
      NONE = "none" #: String

      # Those that every profile has.
      MAIN = [TIME, MEMORY].freeze #: Array[String]

      # What each is said to profile.
      SUBJECTS = {TIME => "time", MEMORY => "bytes, objects and GC", CALLS => "calls"}.freeze #: Hash[String, String]
    end
  end
end
