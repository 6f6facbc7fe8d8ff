# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    module Revisions
      # Keeps a change within one of Railgauge's own folders, where a link on the way may lead to the user's files.
      module OwnPlace
        # Makes the folder that a path lies in, in place of a link to nothing. False if that lies elsewhere.
        #: (String, within: String) -> bool
        def self.make_for(path, within:)
          folder = File.dirname(path)
          return holds?(path, within:) if File.exist?(folder)
          return false unless make_for(folder, within:)

          FileUtils.rm_f(folder)
          Dir.mkdir(folder)
          true
        end

        #: (String, within: String) -> bool
        def self.holds?(path, within:)
          folder = File.dirname(path)
          File.directory?(folder) && Relocation.within?(File.realpath(folder), File.realpath(within))
        end
      end
    end
  end
end
