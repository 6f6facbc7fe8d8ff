# frozen_string_literal: true

module Railgauge
  # RAILGAUGE_TEST_RUBIES names a folder with one install of Ruby in each of its subfolders, which are named by version.
  module OtherRubies
    def ruby(version)
      folder = ENV.fetch("RAILGAUGE_TEST_RUBIES", scratch)
      need("Ruby #{version} under RAILGAUGE_TEST_RUBIES", Dir.glob("#{folder}/#{version}*/bin/ruby").first)
    end
  end
end
