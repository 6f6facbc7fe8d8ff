# frozen_string_literal: true

module RailgaugeProbe
  # Gives a private place to each file or folder that lies outside the trial's copy of the app.
  module OutsideFiles
    # The largest prime below 2**64.
    MODULUS = 2**64 - 59

    # Where the trial keeps it instead. Nil if it is private already.
    def self.stand_in(path)
      real = real_path(path)
      return if real.b.start_with?(RailgaugeProbe.setting("slot").b + "/")

      # The order of the bytes counts, or shard12/app.db and shard21/app.db would be one file.
      checksum = real.bytes.reduce(0) { |sum, byte| (sum * 256 + byte) % MODULUS }
      File.join(RailgaugeProbe.setting("outside"), "#{checksum}-#{File.basename(real)}")
    end

    # Follows links as far as the path exists.
    def self.real_path(path)
      File.realdirpath(path)
    rescue SystemCallError
      parent = File.dirname(File.expand_path(path))
      File.join(real_path(parent), File.basename(path))
    end

    # Several workers may come at once. The lock's text says that the copy was made, so one that the app has removed
    # stays so. `suffixes` name the files that belong to it.
    def self.copy_once(original, copy, suffixes = [])
      make_folder(File.dirname(copy))
      File.open("#{copy}.lock", "a") do |lock|
        lock.flock(File::LOCK_EX)
        next unless lock.size.zero?

        present = [*suffixes, ""].select { |suffix| File.file?("#{original}#{suffix}") }
        present.each { |suffix| IO.copy_stream("#{original}#{suffix}", "#{copy}#{suffix}") }
        lock.write("copied")
      end
    end

    def self.make_folder(path)
      return if File.directory?(path)

      make_folder(File.dirname(path))
      Dir.mkdir(path)
    rescue Errno::EEXIST
      nil
    end
  end
end
