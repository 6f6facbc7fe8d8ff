# frozen_string_literal: true

module RailgaugeProbe
  # What the operating system tells of this process. Only Linux does, so elsewhere every answer is nil.
  module Platform
    # A line of the memory map for machine code: its first and last address, and its file.
    CODE_MAPPING = /^(\h+)-(\h+) r-xp \S+ \S+ \S+ +(\/.*)$/n

    def self.executable
      File.readlink("/proc/self/exe") if File.symlink?("/proc/self/exe")
    end

    # The files whose machine code is loaded.
    def self.libraries
      mappings = code_mappings
      mappings && mappings.map { |_from, _to, file| file }.uniq
    end

    # The bytes of each piece of machine code from a file with this text in its path.
    def self.code_sizes(text)
      mappings = code_mappings
      return unless mappings

      chosen = mappings.select { |_from, _to, file| file.include?(text) }
      chosen.map { |from, to, _file| to.hex - from.hex }
    end

    def self.peak_resident_bytes
      kilobytes = read("status").to_s[/^VmHWM:\s*(\d+)/, 1]
      kilobytes && kilobytes.to_i * 1024
    end

    # Zero where it is not known. Asking costs little.
    def self.resident_pages
      read("statm").to_s.split[1].to_i
    end

    # How long the main thread has waited for a core. Zero where that is not known.
    def self.queued_seconds
      read("schedstat").to_s.split[1].to_i / 1e9
    end

    def self.page_bytes
      kilobytes = read("smaps").to_s[/^KernelPageSize:\s*(\d+)/, 1]
      kilobytes && kilobytes.to_i * 1024
    end

    def self.code_mappings
      map = read("maps")
      map && map.scan(CODE_MAPPING)
    end

    def self.read(name)
      path = "/proc/self/#{name}"
      File.binread(path) if File.exist?(path)
    end
    private_class_method :code_mappings, :read
  end
end
