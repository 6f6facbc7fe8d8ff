# frozen_string_literal: true

module RailgaugeProbe
  # Gives a private place to each file or folder that lies outside the trial's copy of the app.
  module OutsideFiles
    # Where the trial keeps it instead. Nil if it is private already.
    def self.stand_in(path)
      real = real_path(path)
      return if real.b.start_with?(RailgaugeProbe.setting("slot").b + "/")

      checksum = real.b.sum(32)
      File.join(RailgaugeProbe.setting("outside"), "#{checksum}-#{File.basename(real)}")
    end

    # Follows links as far as the path exists.
    def self.real_path(path)
      File.realdirpath(path)
    rescue SystemCallError
      parent = File.dirname(File.expand_path(path))
      File.join(real_path(parent), File.basename(path))
    end
  end
end
