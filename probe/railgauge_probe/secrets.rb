# frozen_string_literal: true

module RailgaugeProbe
  # Tells the controller of the secrets that the program has fetched for itself, so that it can mask them.
  module Secrets
    @told = ENV.to_hash

    # The variables that have been set since the last time, as by dotenv or a vault's client. The controller knows those
    # that the process began with, and chooses which are secrets.
    def self.tell_variables
      now = ENV.to_hash
      changed = now.reject { |name, value| @told[name] == value }
      @told = now
      tell("variables" => changed) unless changed.empty?
    end

    # A text that the app has decrypted, and the key to it.
    def self.tell_credentials(text, key)
      return if defined?(@credentials) && @credentials == text

      @credentials = text.dup
      tell("credentials" => text, "key" => key)
    end

    # They have a file of their own, since events are read many times over.
    def self.tell(fields)
      File.open(File.join(FOLDER, "secrets"), "ab") { |file| file.syswrite(Record.line(fields)) }
    rescue SystemCallError
      # The trial is over, and its folder gone.
      nil
    end

    at_exit { tell_variables }
  end
end
