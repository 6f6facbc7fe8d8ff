# frozen_string_literal: true

require "digest/sha2"
require "fileutils"

module Railgauge
  module Rubies
    # Ruby's source in an archive that `tar` can read.
    class TarballSource
      # @rbs @file: String
      # @rbs @at: Location?

      #: (Build, Location?) -> void
      def initialize(build, at)
        @file = build.source
        @at = at
      end

      #: () -> String
      def key = Digest::SHA256.file(@file).hexdigest

      # Gives the top of the source.
      #: (String) -> String
      def write(folder)
        FileUtils.mkdir_p(folder)
        outcome = System::Child.capture(System::Command.new(argv: ["tar", "--no-same-owner", "-xf", @file], env: ENV.to_h.slice("PATH"), chdir: folder), timeout_seconds: 600)
        raise InputError.new("#{@file} is not a tarball that can be unpacked", at: @at, details: outcome.tail(5)) unless outcome.success

        inside = Dir.children(folder).map { |name| File.join(folder, name) }
        (inside.one? && File.directory?(inside.fetch(0))) ? inside.fetch(0) : folder
      end
    end
  end
end
