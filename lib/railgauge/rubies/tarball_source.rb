# frozen_string_literal: true

require "digest/sha2"
require "fileutils"

module Railgauge
  module Rubies
    # Ruby's source in an archive that `tar` can read.
    class TarballSource
      TIMEOUT_SECONDS = 600 #: Integer

      # @rbs @file: String
      # @rbs @at: Location?

      #: (String, at: Location?) -> void
      def initialize(file, at:)
        @file = file
        @at = at
      end

      #: () -> String
      def key = Digest::SHA256.file(@file).hexdigest

      # Gives the top of the source, which most archives keep in one folder.
      #: (String) -> String
      def write(folder)
        unpack_into(folder)
        entries = Dir.children(folder).map { |name| File.join(folder, name) }
        return folder unless entries.one?

        only_entry = entries.fetch(0)
        File.directory?(only_entry) ? only_entry : folder
      end

      private

      #: (String) -> void
      def unpack_into(folder)
        FileUtils.mkdir_p(folder)
        argv = ["tar", "--no-same-owner", "-xf", @file]
        command = System::Command.new(argv:, env: ENV.to_h.slice("PATH"), chdir: folder)
        outcome = System::Child.capture(command, timeout_seconds: TIMEOUT_SECONDS)
        return if outcome.success

        raise InputError.new("#{@file} is not a tarball that can be unpacked", at: @at, details: outcome.tail(5))
      end
    end
  end
end
