# frozen_string_literal: true

module Railgauge
  module Staging
    module Cached
      # How one kind of step is cached.
      class Kind < Value
        HOUR = 3600 #: Integer

        defaults keeps_files: false, keeps_databases: false, restores_databases: false, movable: false, seconds: nil

        attr_reader :name #: String
        # Whether what it does to these becomes the start of the trials.
        attr_reader :keeps_files #: bool
        attr_reader :keeps_databases #: bool
        # A database that is restored on a server lies otherwise on the disk. That is fair only if all variants get it.
        attr_reader :restores_databases #: bool
        # Whether the copy's own path may be rewritten in its products, as compilers leave it there.
        attr_reader :movable #: bool
        # Rows that count from the present grow old within the day, which is the limit for all else.
        attr_reader :seconds #: Integer?

        OF_DATA = {keeps_files: true, keeps_databases: true, seconds: HOUR}.freeze #: Hash[Symbol, bool | Integer]

        BUILD = new(name: "build", keeps_files: true, keeps_databases: true, movable: true) #: Kind
        SETUP = new(name: "setup", restores_databases: true, **OF_DATA) #: Kind
        ROWS = new(name: "rows", restores_databases: true, **OF_DATA) #: Kind
        MIGRATION = new(name: "migration", **OF_DATA) #: Kind
        ASSETS = new(name: "assets", keeps_files: true) #: Kind
        RECORDS = new(name: "records", seconds: HOUR) #: Kind
        SETTINGS = new(name: "settings") #: Kind
      end
    end
  end
end
